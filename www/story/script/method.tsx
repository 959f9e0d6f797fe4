import { change } from '../../route/fragment.ts';
import { Choice, Dial } from '../controls.tsx';
import { Filled, MOON_ACCEPTED, MoonArc } from '../details.tsx';
import { Opening } from '../Opening.tsx';
import { Votes } from '../Votes.tsx';
import { DATA, nothing, STEP_1, STEP_2, STEP_3, type StoryScreen, sheets } from './parts.tsx';

const switchOf = (label: string, name: string, off: string, on: string) => (
  <Choice
    label={label}
    options={[
      ['off', { parameters: { [name]: off } }],
      ['on', { parameters: { [name]: on } }],
    ]}
  />
);

export const METHOD: StoryScreen[] = [
  {
    id: 'start',
    title: 'How can tags tell what you would like?',
    text: (
      <>
        <p>
          People label pictures with words, called tags. A recommender learns from them which other pictures to show
          you.
        </p>
        <p>Try this one. It is called TFC, runs in your browser, and has learnt from simulated people.</p>
        <p class="cue">↓ Scroll to see how it works, and whether it does</p>
      </>
    ),
    state: { data: 'sample' },
    figure: <Opening />,
  },
  {
    id: 'data',
    chapter: 'Data',
    kicker: 'The data',
    title: 'Who gave which tag to which picture',
    text: (
      <>
        <p>Here is a made-up world of six people, six tags and ten pictures, small enough to check by eye.</p>
        <p>
          This is the sheet of person A, who tagged the strawberry and the banana “fruit”, and the grapes “juicy”. Each
          such <b>tagging</b> puts a <b class="given">mark</b> on the sheet.
        </p>
      </>
    ),
    state: DATA,
    figure: sheets({ side: 'sheet', below: nothing }),
    control: <Choice label="Person" options={[...'ABCDEF'].map((user) => [user, { user }])} />,
  },
  {
    id: 'cube',
    kicker: 'The data',
    title: 'Stack the sheets, and it is mostly air',
    text: (
      <>
        <p>
          Put the other five sheets behind A’s. Together they make a cube of people × tags × pictures, which is called a{' '}
          <b>tensor</b>. That is the T in TFC.
        </p>
        <p>Nearly all its cells are empty. That rarely means dislike: mostly, the person never saw the picture.</p>
      </>
    ),
    state: DATA,
    figure: sheets({ side: 'stack', below: (shown) => <Filled sheets={shown} /> }),
  },
  {
    id: 'goal',
    kicker: 'The goal',
    title: 'Recommending is filling in a row',
    text: (
      <>
        <p>
          Person A asks for “fruit”. TFC answers by reading <mark>that row of A’s sheet</mark>. So far the row has only
          pictures that A already knows.
        </p>
        <p>
          To find new ones, TFC adds marks of its own, in three steps: one for alike pictures, one for alike tags, and
          one for alike people.
        </p>
      </>
    ),
    state: DATA,
    figure: sheets({ side: 'person' }),
  },
  {
    id: 'step-1',
    chapter: 'Step 1',
    kicker: <span class="step-1">Step 1 · along pictures</span>,
    title: 'Copy tags to look-alikes',
    text: (
      <>
        <p>
          Pictures that look alike often deserve the same tag. So TFC <b class="copy step-1">copies</b> a tag to the one
          picture with the most similar colours and edges.
        </p>
        <p>
          The cherries get “fruit” from the strawberry, and become A’s first recommendation. But why did the banana pass
          nothing on?
        </p>
      </>
    ),
    state: STEP_1,
    figure: sheets({ side: 'person', hasArcs: true }),
    control: switchOf('Step 1', 'propagation', 'none', 'feedback'),
  },
  {
    id: 'mislead',
    kicker: <span class="step-1">Step 1 · along pictures</span>,
    title: 'Looks can mislead',
    text: (
      <>
        <p>
          The banana’s closest look-alike is the moon. Going by looks alone, the moon would become “fruit” too, as it
          has here.
        </p>
        <p>
          So TFC is told each picture’s <b>class</b>, such as food or space, and refuses a copy to another class. Switch
          that check back on.
        </p>
      </>
    ),
    state: change(STEP_1, MOON_ACCEPTED),
    figure: sheets({ side: 'person', hasArcs: true, overlay: (layout) => <MoonArc layout={layout} /> }),
    control: (
      <Choice
        label="Check the class"
        options={[
          ['off', MOON_ACCEPTED],
          ['on', { edits: [] }],
        ]}
      />
    ),
  },
  {
    id: 'step-2',
    chapter: 'Step 2',
    kicker: <span class="step-2">Step 2 · along tags</span>,
    title: 'Find the tags that go together',
    text: (
      <>
        <p>
          Lay all six sheets on top of each other. “Fruit” and “juicy” land on the same pictures, so TFC puts them in
          one <b class="step-2">topic</b>. This is <b>clustering</b>, the C in TFC.
        </p>
        <p>
          A tag’s <b>silhouette</b> is a score that is near 1 if it fits its topic well. Allow only two topics, and some
          silhouettes fall.
        </p>
      </>
    ),
    state: STEP_2,
    figure: sheets({ side: 'tags', below: nothing }),
    control: <Dial name="topics" label="Topics" min={2} max={5} />,
  },
  {
    id: 'merge',
    kicker: <span class="step-2">Step 2 · along tags</span>,
    title: 'Merge each topic’s rows',
    text: (
      <>
        <p>
          Back on A’s sheet, the rows of each <b class="step-2">topic</b> become one. Asking for “fruit” now also finds
          the blueberries, which got “juicy” from the grapes.
        </p>
        <p>
          Each mark also gets a <b>weight</b>. It is larger if the topic is a big part of what that person tags.
        </p>
      </>
    ),
    state: STEP_2,
    figure: sheets({ side: 'person' }),
    control: switchOf('Step 2', 'clustering', 'none', 'kmeans'),
  },
  {
    id: 'step-3',
    chapter: 'Step 3',
    kicker: <span class="step-3">Step 3 · along people</span>,
    title: 'People have tastes in common',
    text: (
      <>
        <p>To compare people, let us draw each sheet as one row, with marks as large as their weights.</p>
        <p>
          The rows of A, B and C are much alike, but only B and C have the lemon. Person A would probably like it too.
          How can arithmetic see that?
        </p>
      </>
    ),
    state: STEP_2,
    figure: sheets({ side: 'people' }),
  },
  {
    id: 'rank',
    kicker: <span class="step-3">Step 3 · along people</span>,
    title: 'Keep only a few patterns',
    text: (
      <>
        <p>
          A <b class="step-3">pattern</b> is a typical row. TFC keeps a few, and redraws every person from those alone.
          This is <b>factorisation</b>, the F in TFC.
        </p>
        <p>
          The <b>rank</b> is the number of patterns kept. At rank 2, person A is redrawn from pattern 1, which has the
          lemon. So the gap is <b class="filled step-3">filled in</b>.
        </p>
      </>
    ),
    state: STEP_3,
    figure: sheets({ side: 'patterns' }),
    control: <Dial name="user_rank" label="Rank" min={1} max={6} />,
  },
  {
    id: 'fill',
    kicker: <span class="step-3">Step 3 · along people</span>,
    title: 'A high rank adds nothing new',
    text: (
      <>
        <p>
          Six patterns can be mixed to redraw all six rows exactly, gaps and all. Nothing is filled in, so the lemon is
          lost.
        </p>
        <p>Drag the rank down to 1, and D, E and F are forgotten instead. A good rank lies in between.</p>
      </>
    ),
    state: STEP_2,
    figure: sheets({ side: 'patterns' }),
    control: <Dial name="user_rank" label="Rank" min={1} max={6} />,
  },
  {
    id: 'votes',
    kicker: 'The list',
    title: 'A score is a sum of votes',
    text: (
      <>
        <p>
          Redrawing a row works out exactly as a vote. At rank 2, persons A, B and C share one pattern, so each has
          about a third of the say in A’s row.
        </p>
        <p>
          B and C vote for the lemon, and the sum is its <b>score</b>. The list is sorted by score. Select another
          picture.
        </p>
      </>
    ),
    state: { ...STEP_3, why: 'lemon.webp' },
    figure: <Votes />,
  },
];
