import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { csvParse } from 'd3';
import { zipSync } from 'fflate';
import { pack, positionOf, stopOf } from './lessons.js';
import { file } from './own.js';
import { enter, expect, press, saved, setFragment, settled, sharedData, test, typeValue, visit } from './page.js';

const MARKUP = '<img src=x onerror=alert(1)> **so**';
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

async function open(context, link) {
  const page = await context.newPage();
  await page.goto(link);
  await settled(page);
  return page;
}

const prediction = (page) => stopOf(page).getByLabel('Your prediction');
const explanation = (page) => stopOf(page).getByLabel('What happened, and why?');
const recorded = (page) => stopOf(page).getByTestId('recorded');
const figure = (page) => page.locator('.figure-frame');
const giveName = (page, name) => enter(page, stopOf(page).getByLabel('Your name'), name);

async function pressInStop(page, name) {
  await stopOf(page).getByRole('button', { name }).click();
  await settled(page);
}

async function predict(page, text) {
  await prediction(page).fill(text);
  await pressInStop(page, 'Commit it');
}

async function handIn(page) {
  while (await page.getByRole('button', { name: 'Next', disabled: false }).count()) await press(page, 'Next');
  const handedIn = await saved(page, 'Save my answers as a file');
  await expect(stopOf(page)).toContainText('Your teacher has it only once you send it');
  return handedIn;
}

async function collect(page, files) {
  await page.getByTestId('hand-ins').setInputFiles(files);
  await settled(page);
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
}

test('the ready assignment goes from the teacher’s link through three students to the table', async ({
  page,
  browser,
}) => {
  await visit(page);
  await press(page, 'Teach');
  await press(page, 'Set and collect: Homework: predict, run, explain');
  await expect(page.getByRole('dialog')).toContainText('can’t keep answers secret');
  const link = await page.getByLabel('The lesson’s link').inputValue();

  // Ana answers every question, and what happens is what the folded answers say.
  const computer = await open(await browser.newContext(), link);
  await press(computer, 'Next');
  await giveName(computer, 'Ana');
  await prediction(computer).fill('The same list');
  await expect(figure(computer)).toHaveCount(0);
  await expect(computer.getByText('Show the answer')).toHaveCount(0);
  await pressInStop(computer, 'Commit it');
  await expect(prediction(computer)).toHaveCount(0);
  await expect(stopOf(computer).getByText('Show the answer')).toBeVisible();
  await computer.getByLabel('Propagation', { exact: true }).selectOption('none');
  await expect(recorded(computer)).toContainText('gets no picture with a score above 0');
  await explanation(computer).fill('Nothing links U2,\n"really".');
  await expectAccessible(computer);
  await press(computer, 'Next');
  await predict(computer, 'Rise');
  await expect(recorded(computer)).toContainText('40 topics, with a mean silhouette of 0.24');
  await typeValue(computer, 'Topics', '5');
  await expect(recorded(computer)).toContainText('5 topics, with a mean silhouette of 0.05');
  await explanation(computer).fill('It fell.');
  await press(computer, 'Next');
  await predict(computer, 'Fall');
  await expect(recorded(computer)).toContainText('Recall is 37%', { timeout: 60_000 });
  await typeValue(computer, 'User rank', '5%');
  await expect(recorded(computer)).toContainText('user rank set to 5%. Recall is 40%', { timeout: 60_000 });
  await explanation(computer).fill('It rose.');
  await press(computer, 'Next');
  await predict(computer, 'TFC first');
  await press(computer, 'Run');
  await expect(recorded(computer)).toContainText(
    /TFC 0\.4\d+ \/ 0\.3\d+; Tag search 0\.8\d+ \/ 0\.8\d+; Most popular 0\.0/,
  );
  await explanation(computer).fill('See the table.');
  const ana = await handIn(computer);
  await expect(stopOf(computer)).not.toContainText('unfinished');
  expect(ana.length).toBeLessThan(2500);

  // Ben uses the same computer, and gets none of Ana's answers or settings.
  await setFragment(computer, 'lesson=homework&tour=2');
  await expect(computer.getByLabel('Propagation', { exact: true })).toHaveValue('none');
  await pressInStop(computer, 'Change student');
  await giveName(computer, 'Ben');
  await expect(prediction(computer)).toHaveValue('');
  await expect(figure(computer)).toHaveCount(0);
  await predict(computer, '=1+1');
  await expect(computer.getByLabel('Propagation', { exact: true })).not.toHaveValue('none');
  await explanation(computer).fill(MARKUP);
  const ben = await handIn(computer);
  await expect(stopOf(computer)).toContainText('Questions 2, 3, and 4 are unfinished.');
  await pressInStop(computer, 'Change student');
  await pressInStop(computer, 'Go on as Ana, with 4 answers');
  expect(await handIn(computer)).toEqual(ana);
  await computer.context().close();

  // Another Ana hands in twice from a phone.
  const phone = await open(await browser.newContext(PHONE), link);
  await press(phone, 'Next');
  await giveName(phone, 'Ana');
  await expect(stopOf(phone).getByRole('button', { name: 'Commit it' })).toBeInViewport({ ratio: 1 });
  await expect(phone.locator('.screens-stage')).toBeHidden();
  await predict(phone, 'Nothing');
  const early = await handIn(phone);
  await setFragment(phone, 'lesson=homework&tour=2');
  await explanation(phone).tap();
  await phone.keyboard.type('As I said.');
  await expect(positionOf(phone)).toHaveText('2 of 6');
  const late = await handIn(phone);
  await setFragment(phone, 'lesson=homework&tour=2');
  await pressInStop(phone, 'Change student');
  await expect(positionOf(phone)).toHaveText('2 of 6');
  await expect(stopOf(phone).getByLabel('Your name')).toBeInViewport({ ratio: 1 });
  await phone.context().close();

  const members = { 'Ana_1/a.txt': ana, 'Ben_2/b.txt': ben, 'Ana_3/c.txt': late, 'Cy_4/essay.pdf': early };
  await collect(page, file('submissions.zip', zipSync(members)));
  await expect(page.getByRole('dialog')).toContainText(/3 new students.*no hand-in in Cy_4\/essay.pdf/);
  await collect(page, file('early.txt', early));
  await page.reload();
  await press(page, 'Teach');
  await press(page, 'Set and collect: Homework: predict, run, explain');
  await expect(page.locator('.answers tbody tr')).toHaveText([
    /^Ana .*The same list.*Rise.*It fell.*Fall.*Recall is.*TFC first/s,
    /^Ana \(2\).*As I said.*No answer/s,
    /^Ben.*<img src=x/s,
  ]);
  await expectAccessible(page);
  const rows = csvParse(String(await saved(page, 'Save as CSV')).slice(1));
  expect(rows).toHaveLength(12);
  expect(rows[0]).toMatchObject({ student: 'Ana', explanation: 'Nothing links U2,\n"really".' });
  expect(rows[2].settings).toBe('TFC on the sample, with user rank set to 5%.');
  expect(rows[8]).toMatchObject({ student: 'Ben', prediction: "'=1+1", explanation: MARKUP });
});

test('answers are kept as they are typed, across a reload and two tabs', async ({ page, context }) => {
  await visit(page, 'lesson=homework&tour=2');
  await giveName(page, 'Ana');
  await prediction(page).pressSequentially('Half a thought');
  await page.reload();
  await expect(prediction(page)).toHaveValue('Half a thought');
  const other = await open(context, page.url());
  await prediction(other).fill('A whole thought');
  await expect(prediction(page)).toHaveValue('A whole thought');
  await stopOf(page).getByRole('button', { name: 'Commit it' }).dblclick();
  await expect(stopOf(other)).toContainText('You predicted: A whole thought');
  await page.getByLabel('Propagation', { exact: true }).selectOption('none');
  await explanation(other).pressSequentially('Because');
  await expect(explanation(page)).toHaveValue('Because');
  await other.reload();
  await expect(other.getByLabel('Propagation', { exact: true })).toHaveValue('none');
  await expect(recorded(other)).toContainText('gets no picture');

  // A projector shows neither the student nor the figure.
  await setFragment(page, 'lesson=homework&tour=2&stage=present');
  await expect(page.locator('main')).not.toContainText('Ana');
  await expect(figure(page)).toHaveCount(0);
  await press(page, 'Show the figure');
  await expect(page.getByLabel('Propagation', { exact: true })).not.toHaveValue('none');
});

test('an assignment is edited after it was set, and a hand-in for another is named', async ({ page, browser }) => {
  await visit(page, 'data=toy&user=U2');
  await press(page, 'Teach');
  await press(page, 'Write a lesson');
  for (const question of ['First?', 'Second?', 'Third?']) {
    await press(page, 'Add this view as a stop');
    await page.getByLabel('Caption').fill('Look.');
    await page.getByLabel('Question, if any').fill(question);
    await page.getByLabel('Set it as homework').check();
    await press(page, 'Close');
  }
  await press(page, 'Edit, play or share');
  const linkOf = () => page.getByLabel('The lesson’s link').inputValue();
  const student = await open(await browser.newContext(), await linkOf());
  await giveName(student, 'Ana');
  for (const text of ['one', 'two', 'three']) {
    await predict(student, text);
    await press(student, 'Next');
  }
  const first = await handIn(student);

  await press(page, 'Remove stop 3');
  await press(page, 'Move up stop 2');
  await page.getByRole('button', { name: /^1\. / }).click();
  await page.getByLabel('Question, if any').fill('Second, reworded?');
  await student.goto(await linkOf());
  await expect(stopOf(student)).toContainText(/You predicted: two.*It read: “Second\?”/);
  await pressInStop(student, 'Predict again');
  await predict(student, 'two again');
  const second = await handIn(student);
  await setFragment(student, 'lesson=homework&tour=2');
  await giveName(student, 'Ben');
  await predict(student, 'elsewhere');
  const another = await handIn(student);
  await student.context().close();

  await press(page, 'Close');
  await press(page, 'Teach');
  await press(page, 'Set and collect: My lesson');
  await collect(page, [file('a.txt', first), file('b.txt', another)]);
  await expect(page.getByRole('dialog')).toContainText('another assignment, “Homework: predict, run, explain”: Ben.');
  await expect(page.locator('.answers thead th')).toContainText(['Student', 'reworded', 'First', /Not in this.*Third/]);
  await expect(page.locator('.answers td')).toHaveText([/another wording: “Second\?”.*two/, /one/, /three/]);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'c.txt'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, String(second));
  await expect(page.locator('.answers td')).toHaveText([/^Prediction: two again/, /one/, /three/]);
  await press(page, 'Remove Ana');
  await press(page, 'Undo the removal');
  await expect(page.locator('.answers td')).toHaveCount(3);
});

test('a lesson past the limit is refused in a link and in the editor', async ({ page }) => {
  const stop = { title: 'Long', caption: 'x'.repeat(2 ** 20) };
  await visit(page, `tour=1&lesson=${pack({ stops: [stop] })}`);
  await expect(page.getByRole('alert')).toContainText('too large. A lesson can have at most');
  await press(page, 'Leave it');
  await press(page, 'Teach');
  await press(page, 'Write a lesson');
  await press(page, 'Add this view as a stop');
  await page.getByLabel('Caption').fill('some words '.repeat(100_000));
  await expect(page.getByRole('alert')).toContainText('too large for a link');
  await expect(page.getByLabel('The lesson’s link')).toHaveCount(0);
});

for (const [name, outcome] of [
  ['handin-typography', /Ana 16 pictures/],
  ['handin-zip', /Ana 16 pictures/],
  ['handin-long', /Cut short or damaged: Ana.*\. Ask them to send it again, as a file/],
]) {
  test(`each file of ${name} is read or named`, async ({ browser, baseURL }) => {
    const folder = sharedData(`input-cases/${name}/input`);
    for (const input of readdirSync(folder)) {
      const page = await open(await browser.newContext(), `${baseURL}#data=sample`);
      await press(page, 'Teach');
      await press(page, 'Class exercise');
      await collect(page, join(folder, input));
      await expect(page.getByRole('dialog'), input).toContainText(outcome);
      await page.context().close();
    }
  });
}

test('a student whose hand-in is too long for a chat is told to send the file', async ({ page }) => {
  await visit(page, 'data=sample&view=class');
  await enter(page, page.getByLabel('Your name'), 'Ana');
  for (let picture = 1; picture <= 48; picture += 1) {
    await setFragment(page, `data=sample&view=class&turn=${picture}`);
    for (const chip of (await page.getByTestId('tags').getByRole('button').all()).slice(0, 4))
      await chip.dispatchEvent('click');
  }
  await press(page, 'See my recommendations, and hand in');
  await expect(page.getByText('It is too long for a chat message')).toBeVisible();
  await expect(page.getByLabel('Your hand-in')).toHaveCount(0);
  const tags = await saved(page, 'Send it as a file');
  await setFragment(page, 'data=sample');
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await collect(page, file('tags.txt', tags));
  await expect(page.getByTestId('students')).toContainText('Ana 48 pictures');
});
