// The page's URL state, tested against a fake browser history.
import { beforeAll, expect, test } from 'vitest';

const entries = [{ state: null, hash: '#a=1' }];
let index = 0;
const events = new EventTarget();
const visit = (entry) => {
  index += 1;
  entries.splice(index, entries.length, entry);
};
const arrive = () => events.dispatchEvent(new Event('popstate'));
const globals = {
  addEventListener: events.addEventListener.bind(events),
  document: { body: { dataset: {} } },
  location: {
    get hash() {
      return entries[index].hash;
    },
  },
  history: {
    get state() {
      return entries[index].state;
    },
    pushState: (state, _, hash) => visit({ state, hash }),
    replaceState: (state, _, hash) => entries.splice(index, 1, { state, hash }),
  },
};
let url;

beforeAll(async () => {
  Object.assign(globalThis, globals);
  url = await import('../../www/state/url.ts');
  url.completeLinks((link) => ({ data: 'sample', ...link }));
});

test('any text survives the address, and a change to nothing is no step', () => {
  const before = index;
  url.go({ tag: 'a&b=#c +%é', gone: undefined });
  url.update({ tag: 'a&b=#c +%é' });
  expect([index - before, [...new URLSearchParams(location.hash.slice(1))]]).toEqual([1, [['tag', 'a&b=#c +%é']]]);
});

test('a drag is one step of Back, which ends on its last value', () => {
  const before = index;
  for (const topics of ['2', '3', '4']) url.update({ topics }, 'drag');
  url.update({ seed: '1' }, 'drag');
  expect(entries.slice(before + 1).map(({ hash }) => hash.match(/topics.*/)[0])).toEqual([
    'topics=4',
    'topics=4&seed=1',
  ]);
});

test('a link is completed, and the page’s own entries come back as they were', () => {
  url.go({ view: 'lab' });
  visit({ state: null, hash: '#view=data' });
  arrive();
  expect([url.arrival(), url.fragment.value, location.hash]).toEqual([
    'link',
    { data: 'sample', view: 'data' },
    '#data=sample&view=data',
  ]);
  index -= 1;
  arrive();
  expect([url.arrival(), url.fragment.value]).toEqual(['history', { view: 'lab' }]);
});
