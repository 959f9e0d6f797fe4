/** The story's screens: the words of each, its figure, and the state of the real model that the figure shows. */
import type { ComponentChildren } from 'preact';
import { change, type Fragment } from '../route/fragment.ts';
import { SheetFigure, type SheetFigureProps } from '../views/toy/SheetFigure.tsx';
import { Choice, Dial } from './controls.tsx';
import { Filled, MOON_ACCEPTED, MoonArc } from './details.tsx';
import { COMPARED, HardAndSoft } from './HardAndSoft.tsx';
import { HiddenMark, HideAnother, Verdict, withFirstHidden } from './HideAndSeek.tsx';
import { Onward } from './Onward.tsx';
import { Opening } from './Opening.tsx';
import { recallOf } from './Recalls.tsx';
import type { Screen } from './Screens.tsx';
import { Votes } from './Votes.tsx';
import { Guess, Soften, Verdicts } from './verdicts.tsx';

export interface StoryScreen extends Screen {
  /** Its value of the key `story`. */
  id: string;
  /** The name of the chapter that it begins. */
  chapter?: string;
  state: Fragment;
  figure: ComponentChildren;
  control?: ComponentChildren;
}

/** Each state switches on one more step. A rank of 100% leaves a side of the tensor as it is. */
const DATA = {
  data: 'example',
  user: 'A',
  tag: 'fruit',
  propagation: 'none',
  clustering: 'none',
  neighbours: '1',
  topics: '3',
  user_rank: '6',
  topic_rank: '100%',
  image_rank: '100%',
};
const STEP_1 = { ...DATA, propagation: 'feedback' };
const STEP_2 = { ...STEP_1, clustering: 'kmeans' };
const STEP_3 = { ...STEP_2, user_rank: '2' };

const PICTURES = [
  'strawberry',
  'cherries',
  'grapes',
  'blueberries',
  'lemon',
  'banana',
  'crescent-moon',
  'glowing-star',
  'rocket',
  'small-airplane',
];
const ORDER = ['fruit', 'night', 'flying', 'juicy', 'sky', 'fast', ...PICTURES.map((name) => `${name}.webp`)];

const sheets = (props: SheetFigureProps) => <SheetFigure order={ORDER} {...props} />;
const nothing = () => null;

const switchOf = (label: string, name: string, off: string, on: string) => (
  <Choice
    label={label}
    options={[
      ['off', { parameters: { [name]: off } }],
      ['on', { parameters: { [name]: on } }],
    ]}
  />
);

export const SCREENS: StoryScreen[] = [
  {
    id: 'start',
    title: 'How can tags tell what you would like?',
    text: (
      <>
        <p>
          People label pictures with words, called tags. A recommender learns from those labels which other pictures to
          show you.
        </p>
        <p>
          This one is TFC, short for Tensor Factorisation and tag Clustering. It runs in your browser, and has learnt
          from simulated people. Try it.
        </p>
        <p class="cue">Scroll to see how it works, why it loses, and what mends it ↓</p>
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
          This sheet is person A’s. Each <b class="given">dot</b> is one <b>tagging</b>: A tagged the strawberry and the
          banana “fruit”, and the grapes “juicy”.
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
          Everyone’s sheets together make a cube of people × tags × pictures. Such a cube of numbers is called a{' '}
          <b>tensor</b>.
        </p>
        <p>
          Nearly all its cells are empty. An empty cell does not mean dislike: mostly, that person never saw that
          picture.
        </p>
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
          A asks for “fruit”. To answer, TFC reads <mark>A’s row for that tag</mark>, and lists the marked pictures that
          A has not tagged.
        </p>
        <p>
          So far there are none. TFC fills the row in three steps, one along each side of the cube: pictures, tags and
          people.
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
          Pictures that look alike often deserve the same tag. So each tagging is <b class="copy step-1">copied</b> to
          the picture with the most similar colours and edges.
        </p>
        <p>
          The cherries get “fruit” from the strawberry. That is A’s first recommendation, and it would work even if
          nobody had ever tagged them.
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
        <p>The banana’s closest look-alike is the moon. Going by looks alone, the moon becomes “fruit” too.</p>
        <p>
          So TFC also needs to be told each picture’s <b>class</b>, such as food or space, and copies only within a
          class. Switch that check on.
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
          Lay everyone’s sheets on top of each other. “Fruit” and “juicy” land on the same pictures, so TFC clusters
          them into one <b class="step-2">topic</b>.
        </p>
        <p>
          A tag’s <b>silhouette</b> is near 1 if it fits its own topic far better than any other. Try two topics, and
          watch some fall.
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
          Back on A’s sheet, the rows of a <b class="step-2">topic</b> become one. Asking for “fruit” now also finds
          what was marked “juicy”.
        </p>
        <p>
          That brings the blueberries, which got “juicy” from the grapes. Different words no longer keep alike things
          apart.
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
        <p>
          Now squash each person’s sheet into one row. A’s row looks much like those of B and C, except that they both
          have the lemon.
        </p>
        <p>A would probably like it too. But how can arithmetic see that?</p>
      </>
    ),
    state: STEP_2,
    figure: sheets({ side: 'people' }),
  },
  {
    id: 'rank',
    kicker: <span class="step-3">Step 3 · along people</span>,
    title: 'Describe everyone with a few patterns',
    text: (
      <>
        <p>
          A <b class="step-3">pattern</b> is a typical row. TFC finds the strongest ones, and rebuilds each person’s row
          as a mix of those alone. That is <b>factorisation</b>.
        </p>
        <p>
          The <b>rank</b> is how many patterns it keeps. Two cannot describe the gap in A’s row, so the lemon is{' '}
          <b class="filled step-3">filled in</b>.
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
    title: 'Too many patterns only remember',
    text: (
      <>
        <p>
          At rank 6 there is a pattern for each person. Every row is rebuilt exactly, gaps and all, so the lemon is
          lost.
        </p>
        <p>
          Drag down to 1, and D, E and F are forgotten. TFC chooses a rank like this for the topics and the pictures
          too.
        </p>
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
          Back at rank 2, the list is A’s row, sorted by score. Everyone with a mark on a picture votes for it, and
          counts for as much as they resemble A.
        </p>
        <p>The lemon’s whole score comes from B and C. Select another picture to see its votes.</p>
      </>
    ),
    state: { ...STEP_3, why: 'lemon.webp' },
    figure: <Votes />,
  },
  {
    id: 'recall',
    chapter: 'Test',
    kicker: 'Does it work?',
    title: 'Hide a tagging, and look for it',
    text: (
      <>
        <p>
          To test a recommender, we <b class="hidden-word">hide</b> a real tagging. Then that person asks for that tag.
          Is the hidden picture near the top of their list?
        </p>
        <p>
          The share of hidden pictures that are found is the <b>recall</b>. Higher is better.
        </p>
      </>
    ),
    state: withFirstHidden(STEP_3),
    figure: sheets({ side: 'people', overlay: (layout) => <HiddenMark layout={layout} />, below: () => <Verdict /> }),
    control: <HideAnother />,
  },
  {
    id: 'guess',
    kicker: 'Does it work?',
    title: 'Now try it on real people',
    text: (
      <>
        <p>
          Take the tags that 400 Last.fm listeners gave to musicians, who stand in for pictures. Hide one musician from
          each listener.
        </p>
        <p>
          TFC’s rival is a plain <b>tag search</b>. It ignores who is asking, and lists whatever got that tag most
          often. Which finds more?
        </p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="guess" />,
    control: <Guess />,
  },
  {
    id: 'loses',
    kicker: 'Does it work?',
    title: 'TFC loses',
    text: (
      <>
        <p>
          With its published settings, <b class="paper">TFC</b> finds {recallOf('published')} of the hidden musicians.
          The plain search finds {recallOf('tag-search')}.
        </p>
        <p>
          TFC does beat the search if it may also list what the listener already knows. But that is remembering, not
          recommending.
        </p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="result" />,
  },
  {
    id: 'why-rank',
    chapter: 'Why',
    kicker: 'Why it loses · first reason',
    title: 'Its rank is too high',
    text: (
      <>
        <p>
          TFC keeps 240 patterns for these 400 people. Like rank 6 in our small world, that rebuilds each row with its
          gaps, and learns little from anyone else.
        </p>
        <p>
          With 20 patterns, and all marks weighing the same, recall rises to {recallOf('low-user-rank')}. That is
          better, but only about level with the search.
        </p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="rank" />,
  },
  {
    id: 'why-hard',
    kicker: 'Why it loses · second reason',
    title: 'Every choice is all or nothing',
    text: (
      <>
        <p>A picture is a look-alike or it is not. A pattern is kept or dropped. A tag is in a topic or out of it.</p>
        <p>
          So to <b class="paper">TFC</b>, “dog” and “bird” are the same question. Our <b class="ours">Soft TFC</b> lets
          other tags count only as much as they resemble yours.
        </p>
      </>
    ),
    state: { data: 'sample', tag: 'dog' },
    figure: <HardAndSoft />,
    control: <Choice label="Ask for" options={Object.keys(COMPARED).map((tag) => [tag, { tag }])} />,
  },
  {
    id: 'mend',
    chapter: 'Mend',
    kicker: 'Mending it',
    title: 'Let everything count by degree',
    text: (
      <>
        <p>
          <b class="ours">Soft TFC</b> keeps the sum of votes, but has no topics and no rank. Similar people, tags and
          pictures all count by degree, and pictures close to your own taste get a boost.
        </p>
        <p>Recall climbs to {recallOf('soft')}, level with EASE, the best rival that we tried.</p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="ladder" />,
    control: <Soften />,
  },
  {
    id: 'end',
    kicker: 'In short',
    title: 'A good idea, spoilt by hard choices',
    text: (
      <>
        <p>
          TFC fills an empty cube from <b class="step-1">alike pictures</b>, <b class="step-2">alike tags</b> and{' '}
          <b class="step-3">alike people</b>. It loses because it keeps too many patterns, and treats “alike” as yes or
          no. Making “alike” a matter of degree mends it.
        </p>
        <p class="aside">
          TFC is by Rafailidis and Daras (2013), and this is an independent account. The real tags are HetRec 2011’s,
          and the pictures are Microsoft’s Fluent Emoji. <a href="notices.txt">Licences</a>
        </p>
      </>
    ),
    state: DATA,
    figure: <Onward />,
  },
];
