/** The screens that test TFC, show why it loses, and mend it. */

import { Choice } from '../controls.tsx';
import { COMPARED, HardAndSoft } from '../HardAndSoft.tsx';
import { HiddenMark, HideAnother, Verdict, withFirstHidden } from '../HideAndSeek.tsx';
import { Onward } from '../Onward.tsx';
import { recallOf } from '../Recalls.tsx';
import { Guess, Soften, Verdicts } from '../verdicts.tsx';
import { DATA, STEP_3, type StoryScreen, sheets } from './parts.tsx';

export const VERDICT: StoryScreen[] = [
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
          Its authors’ test leaves the listener’s other tags for the hidden musician in view. On these tags TFC then
          wins, largely by remembering whom the listener already knows.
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
        <p>Keeping 20 raises recall to {recallOf('low-user-rank')}, about level with the search.</p>
        <p class="aside">We also made the weights equal, which alone adds far less.</p>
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
