// Properties of the workspace, over seeded random sequences of actions in two tabs that hear of each other late.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { forget } from '../../www/import/collections.ts';
import { parseHash, patch, unset } from '../../www/route/fragment.ts';
import { dismissHandIns, handInsOf, takeHandIns } from '../../www/workspace/classroom.ts';
import { addStops, createDraft, draftsIn, moveStop } from '../../www/workspace/drafts.ts';
import { addEdits, removeEdits } from '../../www/workspace/edits.ts';
import { idFor, keepAgain, library } from '../../www/workspace/library.ts';
import { settle, switchTo, TOY } from '../../www/workspace/navigation.ts';
import { completeStop, enterStop, startLesson } from '../../www/workspace/playing.ts';
import { allRows, liveRows, rowAt } from '../../www/workspace/tables.ts';
import { renamePerson, type } from '../../www/workspace/typed.ts';
import { remove } from '../../www/workspace/workspace.ts';
import { Browser } from './support/browser.js';

vi.mock('../../www/engine/files.ts', () => import('./support/reader.js'));

const PICTURES = ['a.jpg', 'b.jpg'];
const LATER_FILES = ['c.jpg', 'd.jpg', 'tags.csv', 'classes.csv'];
const STOPS = [
  { view: 'data', panel: 'sparsity' },
  { view: 'tensor', user_rank: '5%', why: '' },
  { ...TOY, panel: 'toy' },
  { view: 'topics', edits: '[["+","teacher","example","a"]]' },
];
const CHANGES = [
  { view: 'topics' },
  { view: 'lab', models: ['tfc', 'ease'] },
  { user: 'a&b=#c +%é', tag: '' },
  { top: 3 },
  { parameters: { topics: '3' } },
  { parameters: { topics: undefined, seed: '5' } },
  { parameters: { user_rank: undefined } },
];

const pick = (items, index) => items[index % items.length];
const wordsIn = (value) => JSON.stringify(value ?? '').match(/word\d+/g) ?? [];
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const live = (tables) => sorted(allRows(tables).filter((row) => !row.isRemoved));
const tagOn = (window, tag, index) => ({ kind: 'add', user: 'you', tag, image: imageAt(window, index) });
const imageAt = ({ scene }, index) => pick(scene.collection?.content?.pictures ?? [{ name: 'banana' }], index).name;

/** Runs `check` on random lists of the named actions, each with a tab and two numbers. */
function forAll(names, check, numRuns = 150) {
  const action = fc.record({ name: fc.constantFrom(...names), tab: fc.nat(1), first: fc.nat(11), second: fc.nat(11) });
  const property = fc.asyncProperty(fc.array(action, { maxLength: 40, size: 'max' }), async (actions) => {
    const browser = new Browser();
    const first = await browser.newTab();
    const id = await first.open('photos', PICTURES);
    first.scene.update({ tagger: undefined });
    first.tab.dispatch((workspace) => createDraft(workspace, { title: 'Draft', stops: [] }));
    await first.idle();
    const windows = [first, await browser.newTab()];
    await check({ browser, id, windows, actions: actions.map((one) => ({ ...one, window: windows[one.tab] })) });
    browser.close();
  });
  return fc.assert(property, { seed: 26, numRuns });
}

/** The actions that type nothing and remove nothing. */
const MOVES = {
  deliver: ({ window }) => window.deliver(),
  reload: ({ window }) => window.reload(),
  change: ({ window, first }) => window.scene.update(pick(CHANGES, first)),
  choose: ({ window, first }, id) =>
    window.tab.dispatch(
      (workspace) =>
        switchTo(workspace, library(workspace).length > 0 ? pick([id, id, 'sample', 'toy'], first) : 'sample'),
      'push',
    ),
  link: ({ window, first }) =>
    window.follow(pick(['#view=data', '#data=sample&topics=9', '#seed=2', '#data=file:photos', '#'], first)),
};

test('files that two tabs add in any order and parts make one collection, and typed tags follow their pictures', () =>
  forAll(['add', 'add', 'addInBoth', 'type', 'deliver', 'reload'], async ({ browser, id, windows, actions }) => {
    const given = new Set(PICTURES);
    const typed = [];
    const add = async (window, ...indices) => {
      const paths = indices.map((index) => pick(LATER_FILES, index));
      for (const path of paths) given.add(path);
      const { files } = await window.add(id, paths);
      expect(files.map(({ path }) => path)).toEqual(paths);
    };
    for (const [index, action] of actions.entries()) {
      const { name, window, first, second } = action;
      if (name === 'add') await add(window, first, second);
      else if (name === 'addInBoth') await Promise.all([add(windows[0], first), add(windows[1], second)]);
      else if (name === 'type') {
        const { name: image, path } = pick(window.scene.collection.content.pictures, first);
        window.tab.dispatch((workspace) =>
          type(workspace, window.scene.collection, { user: `user${index}`, image, text: path }),
        );
        typed.push(`user${index}`);
      } else await MOVES[name](action);
    }
    await browser.settle();
    for (const { scene, workspace } of [...windows, await browser.newTab()]) {
      const { fingerprint, pictures } = scene.collection.content;
      expect([library(workspace).length, fingerprint]).toEqual([1, [...given].sort().join('+')]);
      expect(scene.typed.map(({ user }) => user).sort()).toEqual(typed.sort());
      for (const { image, text } of scene.typed) expect(pictures.find(({ name }) => name === image).path).toBe(text);
    }
  }));

test('nothing that was typed disappears unless it is removed, and every removal can be undone', () => {
  const TYPING = [
    'type',
    'type',
    'type',
    'edit',
    'edit',
    'stop',
    'handIn',
    'rename',
    'moveStop',
    'add',
    'lesson',
    'leave',
  ];
  const REMOVING = ['clear', 'removeEdit', 'removeStop', 'dismiss', 'back', 'forward', 'forget', 'keepAgain'];
  return forAll(
    [...TYPING, ...REMOVING, ...Object.keys(MOVES), 'deliver'],
    async ({ browser, id, windows, actions }) => {
      const expected = new Set();
      let undoForget;
      for (const [index, action] of actions.entries()) {
        const { name, window, first, second } = action;
        const { scene, tab } = window;
        const [word, { collection }, [draft]] = [`word${index}`, scene, draftsIn(window.workspace.tables)];
        const box = { user: pick(['u1', 'u2'], first), image: imageAt(window, second) };
        const text = scene.typed.find(({ user, image }) => user === box.user && image === box.image)?.text ?? '';
        const wordsHere = () => wordsIn(live(window.workspace.tables));
        const write = (reducer, step) => {
          tab.dispatch(reducer, step);
          expected.add(word);
        };
        /** Half of the removals are undone at once. The others remove exactly the words that were on screen. */
        const removal = (reducer, removed, restore) => {
          const before = wordsHere().sort();
          const undo = tab.dispatch(reducer, 'push');
          if (second % 2 === 0) {
            tab.dispatch(restore ?? undo, 'push');
            expect(wordsHere()).toEqual(expect.arrayContaining(before));
          } else for (const gone of wordsIn(removed)) expected.delete(gone);
        };
        const isOwn = collection?.content !== undefined;
        const isForgotten = rowAt(window.workspace.tables, 'collection', id).isRemoved;
        const edit = pick(scene.edits, first);
        const [stop, handIn] = [pick(draft.stops, first), pick(handInsOf(window.workspace.tables, 'sample'), first)];

        if (name === 'type' && isOwn) write((now) => type(now, collection, { ...box, text: `${text}, ${word}` }));
        if (name === 'edit' && collection) write((now) => addEdits(now, [tagOn(window, word, first)]), 'push');
        if (name === 'stop') write((now) => addStops(now, draft.id, [{ title: word, caption: '', state: {} }]));
        if (name === 'handIn')
          write((now) => takeHandIns(now, 'sample', [{ id: `s${index}`, time: 1, name: word, tagged: [] }]));
        if (name === 'rename' && isOwn)
          tab.dispatch((now) => renamePerson(now, id, box.user, pick(['u1', 'u2'], second)));
        if (name === 'moveStop' && stop) tab.dispatch((now) => moveStop(now, draft.id, stop.id, pick([-1, 1], second)));
        if (name === 'add' && isOwn && !undoForget) await (await window.deliver()).add(id, [pick(LATER_FILES, first)]);
        if (name === 'lesson')
          tab.dispatch((now) => enterStop(settle(startLesson(now, 'plan')), 1, pick(STOPS, first)), 'push');
        if (name === 'leave') scene.update({ tour: undefined });
        if (name === 'clear' && isOwn) removal((now) => type(now, collection, { ...box, text: '' }), text);
        if (name === 'removeEdit' && edit)
          removal(
            (now) => removeEdits(now, [edit]),
            edit,
            (now) => addEdits(now, [edit]),
          );
        if (name === 'removeStop' && stop) removal((now) => remove(now, 'stop', draft.id, stop.id), stop);
        if (name === 'dismiss' && handIn) removal((now) => dismissHandIns(now, 'sample', [handIn]), handIn);
        if (name === 'forward' || name === 'back') {
          const before = wordsHere();
          // The step itself is checked, before the store has answered with another tab's changes.
          window.go(name === 'back' ? -1 : 1);
          for (const gone of before.filter((one) => expected.has(one) && !wordsHere().includes(one))) {
            // Back is this tab's Undo. It may take back an edit that this tab made or restored, and nothing else.
            const row = allRows(window.workspace.tables).find(
              (one) => one.kind === 'edit' && wordsIn(one.value).includes(gone),
            );
            expect(row?.author).toBe(window.workspace.tab);
            expected.delete(gone);
          }
        }
        if (name === 'forget' && isOwn && !undoForget) {
          await browser.settle();
          undoForget = await forget(tab, id);
        }
        if (name === 'keepAgain' && isOwn && isForgotten) tab.dispatch((now) => keepAgain(now, id));
        // A reload would end the offer to undo Forget.
        if (name in MOVES && !(undoForget && name === 'reload')) await MOVES[name](action, id);
        await window.idle();
      }
      undoForget?.();
      await browser.settle();
      const fresh = await browser.newTab();
      expect(wordsIn(live(fresh.workspace.tables))).toEqual(expect.arrayContaining([...expected]));
      expect(library(fresh.workspace).map((listed) => listed.id)).toEqual([id]);
      await browser.settle();
      for (const { workspace } of windows) expect(live(workspace.tables)).toEqual(live(fresh.workspace.tables));
      expect((await fresh.tab.load(id)).content.pictures.length).toBeGreaterThanOrEqual(PICTURES.length);
    },
    400,
  );
});

test('a link reopens what was on screen, a gesture is one step of Back, and a repeated action acts once', () =>
  forAll(
    ['change', 'change', 'drag', 'edit', 'choose', 'stop', 'add', 'leave', 'deliver', 'reload', 'link'],
    async ({ browser, id, actions }) => {
      for (const [index, action] of actions.entries()) {
        const { name, window, first } = action;
        const gestures = {
          change: () => MOVES.change(action),
          choose: () => MOVES.choose(action, id),
          edit: () => window.tab.dispatch((now) => addEdits(now, [tagOn(window, `word${index}`, first)]), 'push'),
          stop: () =>
            window.tab.dispatch(
              (now) => enterStop(settle(startLesson(now, 'plan')), 1 + (first % 4), pick(STOPS, first)),
              'push',
            ),
          leave: () => window.scene.update({ tour: undefined }),
          drag() {
            window.tab.address.endGesture();
            for (const rank of [100, 101, 102])
              window.scene.update({ parameters: { image_rank: String(rank + 3 * index) } }, 'drag');
            window.tab.address.endGesture();
            window.tab.address.flush();
          },
        };
        await browser.settle();
        const [before, depth] = [window.scene.fragment, window.index];
        if (name === 'add') await window.add(id, [pick(LATER_FILES, first)]);
        else await (gestures[name] ?? MOVES[name])(action, id);
        await browser.settle();
        const after = window.scene.fragment;
        expect(parseHash(window.hash)).toEqual(after);
        if (name === 'reload') expect(after).toEqual(before);
        if (name in gestures) {
          const steps = window.index - depth;
          expect(steps).toBeLessThanOrEqual(1);
          if (steps === 0) expect(after).toEqual(before);
          else {
            expect((await window.go(-1)).scene.fragment).toEqual(before);
            expect((await window.go(1)).scene.fragment).toEqual(after);
          }
          if (name !== 'drag') {
            gestures[name]();
            expect([(await window.idle()).scene.fragment, window.index]).toEqual([after, depth + steps]);
          }
        }
      }
      await browser.settle();
      for (const { hash, scene } of [...browser.windows]) {
        const [shown, reopened] = [scene.fragment, await browser.newTab(hash)];
        const stop = STOPS[shown.tour - 1];
        if (stop && reopened.scene.route.stop !== reopened.scene.route.tour)
          reopened.tab.dispatch((now) => completeStop(now, shown.tour, stop));
        // On the reader's own collection, a lesson's link also shows the edits that they have made since.
        const comparable = (fragment) => (stop && shown.kept ? patch(fragment, unset('edits')) : fragment);
        expect(comparable(reopened.scene.fragment)).toEqual(comparable(shown));
        expect(reopened.scene.edits).toEqual(expect.arrayContaining(scene.edits));
      }
    },
  ));

test('playing a lesson changes nothing of the reader’s own', () =>
  forAll(
    ['stop', 'stop', 'change', 'edit', 'mark', 'removeEdit', 'reload', 'lessonLink'],
    async ({ browser, id, windows: [window], actions }) => {
      await window.add(id, ['tags.csv']);
      if (actions.length % 2) window.tab.dispatch((now) => switchTo(now, 'sample'), 'push');
      window.scene.update({ user: 'me', parameters: { topics: '7' } });
      (await window.idle()).tab.dispatch((now) => addEdits(now, [tagOn(window, 'mine', 0)]), 'push');
      await browser.settle();
      const own = ({ fragment, tables, builtInViews }) => {
        const rows = allRows(tables).filter((row) => !(row.kind === 'edit' && (row.isRemoved || row.value.isSetAside)));
        return { fragment, builtInViews, rows: sorted(rows) };
      };
      const before = own(window.workspace);
      const typed = [];
      let leaving = {};
      window.tab.dispatch((now) => startLesson(now, 'plan'), 'push');
      for (const [index, action] of actions.entries()) {
        const { name, first } = action;
        const { scene, tab } = await window.idle();
        const [stop, edit] = [pick(STOPS, first), pick(scene.edits, first)];
        if (name === 'stop') tab.dispatch((now) => enterStop(now, 1 + (first % 4), stop, leaving), 'push');
        if (name === 'stop') leaving = stop;
        if (name === 'edit') tab.dispatch((now) => addEdits(now, [tagOn(window, `word${index}`, first)]), 'push');
        if (name === 'edit') typed.push(`word${index}`);
        if (name === 'mark')
          tab.dispatch((now) => addEdits(now, [{ kind: 'mark', image: 'a', neighbour: 'b', positive: false }]), 'push');
        if (name === 'removeEdit' && edit && !typed.includes(edit.tag))
          tab.dispatch((now) => removeEdits(now, [edit]), 'push');
        if (name === 'lessonLink')
          await window.follow(
            pick(
              [
                '#lesson=plan&tour=2&seed=8',
                '#data=toy&lesson=plan&tour=3',
                '#lesson=plan&tour=1&edits=[["-","u","t","a"]]',
              ],
              first,
            ),
          );
        if (name === 'change' || name === 'reload') await MOVES[name]({ ...action, window });
      }
      window.scene.update({ tour: undefined });
      await browser.settle();
      expect(own(window.workspace)).toEqual(before);
      expect(window.scene.fragment).toEqual(before.fragment);
      expect(idFor(window.workspace)).toBe(actions.length % 2 ? 'sample' : id);
      // What the reader typed in the lesson is set aside, not lost.
      expect(wordsIn(liveRows(window.workspace.tables.edit)).sort()).toEqual(typed.sort());
    },
  ));
