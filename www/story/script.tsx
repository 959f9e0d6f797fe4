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
  {
    id: 'recall',
    chapter: 'Test',
    kicker: 'Does it work?',
    title: 'Hide a tagging, and look for it',
    text: (
      <>
        <p>
          To test a recommender, we <b class="hidden-word">hide</b> one tagging from it. Then that person asks for that
          tag. Does the hidden picture come back near the top of their list?
        </p>
        <p>
          The share of hidden pictures that come back is the <b>recall</b>. Higher is better.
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
          On the music site Last.fm, 400 listeners tagged musicians. We hide one musician from each. There are no
          pictures, so step 1 is skipped.
        </p>
        <p>
          TFC’s rival is a plain <b>tag search</b>. It ignores who is asking, and lists whoever got that tag most often.
          Which finds more?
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
          With its authors’ settings, <b class="paper">TFC</b> finds {recallOf('published')} of the hidden musicians.
          The plain search finds {recallOf('tag-search')}.
        </p>
        <p class="aside">
          Its authors’ test leaves the listener’s other tags for the hidden musician in view. There TFC wins, largely by
          remembering whom the listener already knows.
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
          TFC keeps 240 patterns for these 400 people. That is enough to redraw most rows with their gaps, as rank 6 did
          in our small world.
        </p>
        <p>Keeping 20 raises recall to {recallOf('low-user-rank')}, just past the search.</p>
        <p class="aside">We also made the weights equal, which by itself changes little.</p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="rank" />,
  },
  {
    id: 'why-hard',
    kicker: 'Why it loses · second reason',
    title: '“Alike” is all or nothing',
    text: (
      <>
        <p>
          A tag is either in a topic or out of it. On our simulated tags, <b class="paper">TFC</b> happens to put “dog”
          with “bird”, but not with “puppy”. So a bird counts fully as a dog, and a puppy not at all.
        </p>
        <p>It would be better if your own tag counted fully, and similar ones a little.</p>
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
          Our <b class="ours">Soft TFC</b> keeps the sum of votes, but drops the topics and the rank. Other people count
          more, the more musicians they share with you. So do tags that share musicians with yours.
        </p>
        <p>A vote also spills over to musicians with the same listeners.</p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="graded" />,
    control: <Soften />,
  },
  {
    id: 'boost',
    kicker: 'Mending it',
    title: 'Then favour your own taste',
    text: (
      <>
        <p>
          The votes mostly say who fits the tag. Of all the “jazz” musicians, you want those near the ones that you
          already play. So a musician gets a <b class="ours">boost</b> for sharing listeners with anyone that you have
          tagged.
        </p>
        <p>Recall reaches {recallOf('soft')}, as high as the strongest rival that we tried.</p>
      </>
    ),
    state: DATA,
    figure: <Verdicts shown="boosted" />,
  },
  {
    id: 'end',
    kicker: 'In short',
    title: 'A good idea that can be saved',
    text: (
      <>
        <p>
          TFC fills a nearly empty cube from <b class="step-1">alike pictures</b>, <b class="step-2">alike tags</b> and{' '}
          <b class="step-3">alike people</b>. It loses because it keeps too many patterns, and treats “alike” as yes or
          no.
        </p>
        <p>Likeness by degree, with a boost for your own taste, mends it.</p>
        <p class="aside">
          TFC is by Rafailidis and Daras (2013). The Last.fm tags are the HetRec 2011 data set, and the pictures are
          Microsoft’s Fluent Emoji. <a href="notices.txt">Licences</a>
        </p>
      </>
    ),
    state: DATA,
    figure: <Onward />,
  },
];
