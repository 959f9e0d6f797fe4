import { writeFileSync } from 'node:fs';
import { longTailedTable } from '../../scripts/bench/synthetic.js';
import { expect, openFiles, press, recommended, setFragment, settled, stagesRun, test, tfc, visit } from './page.js';

const longTailed = (users, rows) => ({
  name: 'tags.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from(longTailedTable(users, rows)),
});

test('a long tail of users is solved exactly, and lists what the command line lists', async ({ page }, info) => {
  const table = longTailed(4300, 40_000);
  const [tags, queries] = [info.outputPath('tags.csv'), info.outputPath('queries.csv')];
  const users = ['u0', 'u2000', 'u4299'];
  writeFileSync(tags, table.buffer);
  writeFileSync(queries, ['user,tag', ...users.map((user) => `${user},t1`)].join('\n'));
  const expected = tfc('recommend', tags, '--queries', queries);
  expect(expected).toHaveLength(30);

  await visit(page);
  await page.getByTestId('open-files').setInputFiles(table);
  await expect(page.getByText('With 4,300 users, step 3 can take a few minutes.')).toBeVisible();
  await settled(page);
  await stagesRun(page);
  for (const user of users) {
    await setFragment(page, `user=${user}&tag=t1`);
    expect(await recommended(page)).toEqual(expected.filter((row) => row.user === user).map((row) => row.image));
  }
  await expect(page.getByText('Step 3 is approximate')).toHaveCount(0);
  expect(await stagesRun(page)).toEqual([]);
});

test('too many users are refused, and the offered rank gives a list', async ({ page }) => {
  await visit(page);
  await openFiles(page, longTailed(11_000, 90_000), 'error');
  await expect(page.getByRole('alert')).toContainText('step 3 cannot be computed accurately for 11,000 users');
  expect(await recommended(page)).toEqual([]);
  await press(page, 'Set the user rank to 100%');
  expect(await recommended(page)).toHaveLength(10);
});
