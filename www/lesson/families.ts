import type { BuiltInLesson } from '../route/lesson.ts';

const QUERY = { user: 'A', tag: 'fruit', top: '7' };
const why = (model: string, picture = 'lemon') => ({ ...QUERY, model, panel: 'why', why: `${picture}.webp` });

/** The families are those of the survey by Milicevic et al. `tests/browser/why.spec.js` checks the answers. */
export const FAMILIES: BuiltInLesson = {
  title: 'The families of recommenders',
  collection: 'example',
  stops: [
    {
      title: 'Six made-up users',
      caption:
        'Each row shows the pictures that one user tagged. A, B and C share some fruit, and D, E and F tag things in the sky.',
      question: 'A now asks for “fruit”. Which new picture would you show first, and why?',
      answer:
        'There is a case for the lemon, the cherries and the blueberries. Keep your reason in mind, and see which family of recommenders shares it.',
      state: { view: 'toy', panel: 'taggings' },
    },
    {
      title: 'Counting',
      caption:
        'The simplest model counts the users of each picture. In every figure, select a picture to see the parts of its score.',
      question: 'A asked for “fruit”. Why does the star come first?',
      answer: 'Three users tagged it, and the model looks at neither who asks nor what they ask for.',
      state: why('popular', 'glowing-star'),
    },
    {
      title: 'Neighbours',
      caption:
        'Collaborative filtering lets similar users and similar pictures vote. Tag-aware fusion also uses the tags to decide who and what is similar.',
      question: 'The lemon, the cherries and the blueberries were each tagged “fruit” once. Why does the lemon win?',
      answer: 'Both of A’s neighbours, B and C, tagged the lemon. The other two have one neighbour’s vote each.',
      state: why('fusion'),
    },
    {
      title: 'Hidden factors',
      caption:
        'PLSA assumes that a few hidden aspects lie behind all the tagging, and learns them from the counts. Here it may use two.',
      question:
        'Nobody told the model what fruit is. What do its two aspects hold? Select the star to see the other one.',
      answer: 'One holds the fruit and the other the things in the sky, because the two share no user and no tag.',
      state: { ...why('plsa'), plsa_aspects: '2' },
    },
    {
      title: 'A graph',
      caption:
        'FolkRank links every user, tag and picture that occur together. It then lets weight flow from A and from “fruit” along the links.',
      question: 'The star is more popular than the rocket. Why does FolkRank rank it lower?',
      answer:
        'No path leads to either. FolkRank subtracts the weight that a picture gets without a query, and the popular star has more of that to lose.',
      state: why('folkrank'),
    },
    {
      title: 'Tag profiles',
      caption:
        'A content-based model describes A and each picture by their tags, and compares the descriptions. It never asks who is like A. Fusion is shown for comparison, and the dial changes only fusion.',
      question: 'Fusion ranks the lemon first. Why does the profile rank it only third?',
      answer:
        'A mostly uses “fruit”, which is the only tag of the cherries and the blueberries. The lemon’s description is mostly “juicy”, since a rarer tag weighs more.',
      state: { ...why('profile'), panel: 'compared', compare: 'fusion' },
    },
    {
      title: 'Tensors',
      caption:
        'The models so far add up pairs, such as a user and a picture. TFC keeps each [[triplet]] whole in a [[tensor]], and fills its empty cells from similar ones.',
      question: 'A never tagged the lemon, so its cell is empty. Where does its score come from?',
      answer: 'It comes from B and C. The factorisation finds that they tag like A, and lends their tags to A.',
      state: { ...why('tfc'), neighbours: '1', topics: '3', user_rank: '2', topic_rank: '100%', image_rank: '100%' },
    },
    {
      title: 'Popularity bias',
      caption:
        'This needs the larger sample, whose users are simulated. Press Run. Blue bars show which pictures fill each model’s lists, and orange strips show how many are ever listed.',
      question: 'Which models recommend popular pictures even more often than users tag them? Why does that matter?',
      answer:
        'Most popular lists nothing else, and fusion leans the same way. What is recommended gets seen and tagged, so it becomes more popular still, while the long tail stays unseen. [[recall|Recall]] does not show this. Coverage and Gini show how few pictures fill the lists, whether or not those are popular, so the profile can score worse on them than fusion.',
      state: {
        data: 'sample',
        view: 'lab',
        experiment: 'compare',
        models: 'popular,fusion,profile',
        protocol: 'new-images',
        repeats: '1',
        open: 'lab-long-tail',
        panel: 'results',
      },
    },
  ],
};
