import type { Lesson, Stop } from '../../route/lesson.ts';
import { SAMPLE_PICTURE } from '../../state/builtIn.ts';
import { LOW_RANKS } from '../../views/tensor/lowRanks.ts';
import { TOY } from '../../workspace/navigation.ts';

export const FEEDBACK: Stop['needs'] = [
  'neighbours',
  'In TFC, pictures first borrow tags from look-alikes of their class. This data or these settings do not use that step.',
];
export const TOPICS: Stop['needs'] = [
  'topics',
  'In TFC, tags that land on the same pictures are merged into topics. These settings skip that step, so each tag stands alone.',
];
export const PICTURE = { view: 'propagation', image: SAMPLE_PICTURE, panel: 'rounds' };

export const TOUR: Lesson = {
  title: 'The tour',
  stops: [
    {
      title: 'The goal',
      caption:
        'This is where we are going. The user {{user}} asks for {{tag}}, and gets pictures that they have never tagged, chosen to suit those that they have. The next stops show how, in three steps and with this model’s own numbers.',
      state: { panel: 'list' },
    },
    {
      title: 'The trouble: too little data',
      caption:
        'The input is {{triplets}} [[triplet|triplets]]: a user, a tag, a picture. That sounds like plenty, but {{users}} users, {{tags}} tags and {{pictures}} pictures allow {{cells}}. Two users almost never make the same one, so it is hard to see who is alike. Each step fights that emptiness.',
      state: { view: 'data', panel: 'sparsity' },
    },
    {
      title: 'Looks can mislead',
      caption:
        'First, pictures borrow tags from look-alikes. To the model a picture is only the bars beside it, such as its colours and edges. By those alone, {{strangers}} nearest to {{picture}} are of another [[class]], marked ✕. Copying tags to them would teach nonsense.',
      state: { ...PICTURE, round: '0' },
      needs: FEEDBACK,
    },
    {
      title: 'Feedback finds better neighbours',
      caption:
        'So the search moves toward the ✓ pictures and looks again: [[relevance feedback]]. It ends with {{receivers}} marked ✓, and only they get the tags. An original weighs 1, and a copy less, so it sways the topics less. For the closest: {{copy-formula}}',
      question: 'Press Play, or select a picture to overrule its mark.',
      state: PICTURE,
      needs: FEEDBACK,
    },
    {
      title: 'Many words, few topics',
      caption:
        'Second, tags that land on the same pictures are merged, which turns {{tags}} tags into {{topics}} [[topic|topics]]. Now someone who says “plane” agrees with someone who says “jet”.',
      question: 'Zoom into the map, or select a dot.',
      state: { view: 'topics', panel: 'tag-map' },
      needs: TOPICS,
    },
    {
      title: 'A tag’s fit, and its weight',
      caption:
        'The [[silhouette]] of {{word}} is {{silhouette}}: above 0 means nearer to its own topic than to any other. Its triplets now name the topic, with a weight that is high if the topic matters to the user, suits the picture and fits the tag. In the table’s first row: {{weight-formula}}',
      state: { view: 'topics', word: 'clock', panel: 'tag' },
      needs: TOPICS,
    },
    {
      title: 'The weights fill a cube',
      caption:
        'Third, each weight goes in its cell of a user × topic × picture cube, the [[tensor]] A. Here each label stands for a group of alike users, topics or pictures. It has clumps, where one kind of user links one topic with one kind of picture.',
      question: 'Unfold it, and see its slices laid side by side.',
      state: { view: 'tensor', panel: 'cube' },
    },
    {
      title: 'The cube has patterns',
      caption:
        'Rows of the unfolded cube that look alike make a pattern: here, a taste that many users share. What stands at its + end goes together, and not with its − end. Each user is a mix of patterns. The first few are strong, and the last are one person’s quirks.',
      state: { view: 'tensor', part: 'patterns', panel: 'patterns' },
    },
    {
      title: 'The paper keeps nearly all',
      caption:
        'Step 3 keeps the strongest patterns, and rebuilds the cube from them. The paper keeps so many, here {{ranks}}, that the rebuilt cube Â is hardly other than the original, A. So at its ranks, the list comes from step 1’s copies.',
      state: { view: 'tensor', part: 'ranks', panel: 'ranks' },
    },
    {
      title: 'Few patterns fill the gaps',
      caption:
        'Now the ranks are {{ranks}}. With so few user patterns, {{user}} can’t be told from others of like taste, and takes on their weights. The boxed cells were empty.',
      question: 'Drag the users’ handle to the right, and watch them empty again.',
      state: { view: 'tensor', part: 'slice', panel: 'slice', ...LOW_RANKS },
    },
    {
      title: 'Why this picture?',
      caption:
        'A picture’s score is its rebuilt cell, and it splits exactly into where it came from. The user rank is still low, so see how much comes from other users: that is step 3 at work.',
      question: 'Set the user rank back to 60%. Another picture comes first. Which of its bars is longest?',
      answer: 'That of the user’s own copies, from step 1. Other users matter less at this rank.',
      state: { why: '', panel: 'why', ...LOW_RANKS },
    },
    {
      title: 'Every number at once',
      caption:
        'Here are all three steps on the paper’s five triplets, to which we gave pictures and classes. U2 never tagged the red airplane or the taxi, and none of U2’s copies reached them. Yet both cells are boxed, because U2 resembles U1 and U3, who did.',
      question: 'Remove one of U2’s triplets, or add your own, then undo it.',
      state: { ...TOY, panel: 'toy' },
    },
    {
      title: 'But does it work?',
      caption:
        'A list that looks good proves nothing. The lab hides some triplets and measures each model’s [[recall]] of them. On real data the published model often loses to simple rivals. The sample’s users are simulated, so trust only a verdict on real tags.',
      state: { view: 'lab', experiment: 'compare', repeats: '3', panel: 'results' },
    },
  ],
};
