import { expect, test } from 'vitest';
import { catalogue } from '../../www/state/scene.ts';
import { inWords } from '../../www/state/words.ts';

const parameter = (name, label, domain = { kind: 'whole' }, option_labels = []) => ({
  name,
  label,
  domain,
  option_labels,
});

catalogue.value = {
  models: [{ name: 'plsa', title: 'PLSA' }],
  parameters: [
    parameter('user_rank', 'User rank'),
    parameter('topics', 'Topics'),
    parameter('alpha', 'Weight of images, α'),
    parameter('clustering', 'Clustering', { kind: 'choice', options: ['kmeans', 'none'] }, ['K-means', 'Off']),
  ],
};

test.each([
  ['Try user_rank=256, or user_rank=100%.', 'Try user rank set to 256, or user rank set to 100%.'],
  ['It is used with clustering=none or model=plsa.', 'It is used with clustering set to “Off” or PLSA.'],
  ['It has alpha=0.5. topics=auto failed.', 'It has weight of images set to 0.5. Topics set to “Automatic” failed.'],
  ['The user rank (user_rank) is too low.', 'The user rank is too low.'],
  ['alpha must be a number, not "topics=3".', 'Weight of images must be a number, not "topics=3".'],
])('%s is put into words', (message, words) => expect(inWords(message)).toBe(words));

test.each(['The alpha of these topics is x=3.', 'Open user_rank.csv or runs/user_rank for the tag “user_rank”.'])(
  '%s is left alone',
  (message) => expect(inWords(message)).toBe(message),
);
