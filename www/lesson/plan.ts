import type { Lesson, Stop } from '../route/lesson.ts';
import { SAMPLE_PICTURE } from '../state/builtIn.ts';
import { LOW_RANKS } from '../views/tensor/lowRanks.ts';
import { TOY } from '../workspace/navigation.ts';

const FEEDBACK: Stop['needs'] = [
  'neighbours',
  'In TFC, pictures first borrow tags from look-alikes of their class. This data or these settings do not use that step.',
];
const TOPICS: Stop['needs'] = [
  'topics',
  'In TFC, tags that land on the same pictures are merged into topics. These settings skip that step, so each tag stands alone.',
];
const PICTURE = { view: 'propagation', image: SAMPLE_PICTURE, panel: 'rounds' };

/** It assumes vectors and the idea of an SVD. */
export const PLAN: Lesson = {
  title: 'A 45-minute lesson',
  stops: [
    {
      title: '0–2 min: the goal',
      caption: '{{user}} asks for {{tag}}. All that we know is who gave which tag to which picture.',
      question: 'How would you choose ten pictures for them?',
      answer: 'Most people would search for the tag. Remember that rival: it comes back at the end.',
      state: { panel: 'list' },
    },
    {
      title: '2–4 min: the trouble',
      caption: 'There are {{users}} users, {{tags}} tags and {{pictures}} items to tag, and {{triplets}} triplets.',
      question: 'How many triplets could there be?',
      answer: 'There could be {{cells}}, so two users hardly ever give the same tag to the same item.',
      state: { view: 'data', panel: 'sparsity' },
    },
    {
      title: '4–9 min: look-alikes',
      caption: 'The model sees only colour and texture. Press Play, and then overrule a mark.',
      question: 'How many neighbours are of the picture’s class before feedback, and after?',
      answer: 'The sample’s banana has one before feedback, and eight after it.',
      state: { ...PICTURE, round: '0' },
      needs: FEEDBACK,
    },
    {
      title: '9–12 min: equation 1 as printed',
      caption: 'This is feedback as the paper prints it, with no division.',
      question: 'Why does it do worse?',
      answer:
        'The query grows at every move, and leaves the region where the pictures are. The banana ends with three.',
      state: { ...PICTURE, rocchio: 'literal', open: 'rocchio' },
      needs: FEEDBACK,
    },
    {
      title: '12–15 min: topics',
      caption:
        '{{tags}} tags make {{topics}} [[topic|topics]]. Find a good one and a poor one by their [[silhouette|silhouettes]].',
      state: { view: 'topics', panel: 'silhouettes' },
      needs: TOPICS,
    },
    {
      title: '15–18 min: one tag',
      caption:
        'The distances a and b give the silhouette of {{word}}. The table’s first row multiplies the three factors of equation 7: {{weight-formula}}',
      state: { view: 'topics', word: 'clock', panel: 'tag' },
      needs: TOPICS,
    },
    {
      title: '18–21 min: a random start',
      caption: 'Clustering now starts from random tags, as in the paper. Press Play.',
      question: 'Why is topic 1 so large?',
      answer:
        'Many tags share no picture with any of the random starting tags, so they tie, and fall into one cluster. In the sample it ends with 442 tags, against 172 from the singular vectors.',
      state: { view: 'topics', init: 'random', iteration: '0', panel: 'tag-map' },
      needs: TOPICS,
    },
    {
      title: '21–25 min: the toy',
      caption: 'Follow U2 through all three steps to the boxed cells.',
      question: 'Predict U2’s scores with propagation off. Then switch it off and look.',
      answer:
        'Step 3 fills no cell, so every picture that is new to U2 scores 0. No two users share a picture, so nothing links U2 to anyone.',
      state: { ...TOY, panel: 'toy', dials: 'propagation' },
    },
    {
      title: '25–31 min: unfoldings',
      caption:
        'Each [[unfolding]] is the same cube laid flat. Its singular vectors are that mode’s patterns, from which step 3 has rebuilt this cube.',
      question: 'Set each rank to 100% in turn. Which one takes the red airplane out of U2’s part of the rebuilt cube?',
      answer: 'The user rank. With every user pattern kept, U2 no longer borrows from U1.',
      state: { ...TOY, view: 'tensor', panel: 'cube', cube: 'rebuilt', dials: 'user_rank,topic_rank,image_rank' },
    },
    {
      title: '31–33 min: what step 3 adds',
      caption: 'At a low user [[rank]], step 3 fills cells that were empty. The ranks are now {{ranks}}.',
      question: 'Drag the user rank up to 60%, which the paper uses. What happens to the cells that step 3 filled?',
      answer: 'Most of them empty again, because so many patterns rebuild the original almost exactly.',
      state: { view: 'tensor', part: 'slice', panel: 'slice', dials: 'user_rank', ...LOW_RANKS },
    },
    {
      title: '33–39 min: be a user',
      caption:
        'Tag a few pictures and judge your own list. To do this as a class, from phones, choose Teach in the menu.',
      state: { open: 'you', panel: 'you' },
    },
    {
      title: '39–45 min: does it work?',
      caption: 'Bet on a model before you press Run.',
      question:
        'Under the paper’s protocol, the user’s other tags on the hidden picture stay in training. Design a model that profits from that and recommends nothing new.',
      answer:
        'List the user’s own pictures first. On real music tags, that rival beats the published model under that protocol.',
      state: {
        view: 'lab',
        experiment: 'compare',
        models: 'tfc,tfc-kmeans,tag-popular',
        repeats: '3',
        panel: 'results',
      },
    },
  ],
};
