import type { BuiltInLesson } from '../route/lesson.ts';
import { TOY } from '../workspace/navigation.ts';

/** Stored answers refer to the ids, so those must not change. */
export const ASSIGNMENT: BuiltInLesson = {
  id: 'homework',
  title: 'Homework: predict, run, explain',
  collection: 'sample',
  stops: [
    {
      title: 'Four predictions about TFC',
      caption:
        'TFC made this list in three steps: pictures borrow tags from look-alikes, tags merge into [[topic|topics]], and a few patterns rebuild the data.\n\nAt each question, commit a prediction, try it, and explain what happened. A wrong prediction that you explain well is a good answer. Your answers stay in this browser until you hand them in.',
      state: { panel: 'list' },
    },
    {
      id: 'propagation',
      isHomework: true,
      title: 'Without step 1',
      caption:
        'In this toy, no two users tagged the same picture. Step 1 copies tags between pictures that look alike, and U2 then gets a list for “jet”.',
      question: 'What will U2 get if you switch propagation off?',
      answer:
        'No new picture scores above 0. The copied tags were the only link between U2 and another user, so step 3 has nothing to fill in.',
      state: { ...TOY, panel: 'list', dials: 'propagation' },
    },
    {
      id: 'topics',
      isHomework: true,
      title: 'Fewer topics',
      caption:
        'Step 2 merges the sample’s tags into 40 topics. A tag’s [[silhouette]] is high if it fits its own topic better than any other.',
      question: 'Will the mean silhouette rise or fall with 5 topics?',
      answer:
        'It falls from 0.24 to 0.05. Five topics must each hold several unrelated groups of tags, so a tag is hardly closer to its own topic than to another.',
      state: { view: 'topics', topics: '40', panel: 'silhouettes', dials: 'topics' },
    },
    {
      id: 'rank',
      isHomework: true,
      title: 'Fewer patterns',
      caption:
        'Step 3 keeps 60% of the users’ patterns. We hide some taggings, and measure the share that the lists find again, which is their [[recall]].',
      question: 'Will recall rise or fall if you lower the user rank to 5%?',
      answer:
        'It rises from 37% to 40%. Fewer patterns blur similar users together, which fills more cells. The two confidence intervals overlap, so this one split is weak evidence.',
      state: { view: 'tensor', panel: 'gauge', dials: 'user_rank' },
    },
    {
      id: 'rivals',
      isHomework: true,
      title: 'Two simple rivals',
      caption:
        'One rival lists the most popular pictures, whatever the query. The other lists those that most often have the query’s tag.',
      question: 'In which order will TFC and the two rivals finish when you press Run?',
      answer:
        'The tag search wins, TFC is second, and popularity is far behind. TFC knows only the topic of the query’s tag, while the search uses the tag itself. These users are simulated, so the margins say little about real data.',
      state: { view: 'lab', experiment: 'compare', models: 'tfc,tag-popular,popular', repeats: '3', panel: 'results' },
    },
  ],
};
