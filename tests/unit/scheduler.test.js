// The scheduler, tested with fake workers that finish when the test tells them to.
import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Scheduler } from '../../www/engine/scheduler.ts';

function pool() {
  const log = { delivered: [], forgotten: [], sent: [], woken: [] };
  const running = new Map();
  const session = {
    call: async (use) =>
      use({
        job(key, held) {
          log.sent.push([key, held.length]);
          return { kind: key, bytes: new Uint8Array() };
        },
        deliver: (key) => log.delivered.push(key),
        forget: (key) => log.forgotten.push(key),
      }),
  };
  const startRunner = () => {
    let fail = () => {};
    const run = ({ kind }) =>
      new Promise((resolve, reject) => {
        fail = reject;
        running.set(kind, { resolve, reject });
      }).finally(() => running.delete(kind));
    const worker = {
      call: async (use) => use({ run }),
      end() {
        worker.lost = new Error('ended');
        fail(worker.lost);
      },
    };
    return worker;
  };
  const scheduler = new Scheduler({ limit: 2, startRunner, onFinished() {}, onStages() {} });
  const waiter = (background) => {
    const self = { background, wake: (error) => log.woken.push(error?.message) };
    return (keys, stage = 'fit') => {
      scheduler.want(
        self,
        session,
        keys.map((key) => ({ key, stage })),
      );
      return tick();
    };
  };
  const finish = (key) => {
    running.get(key).resolve({ result: new Uint8Array(), held: BigUint64Array.of(7n), memoryBytes: 0 });
    return tick();
  };
  return { log, running, waiter, finish, keys: () => [...running.keys()] };
}

test('a job runs once for all who want it, and its runner is then sent less', async () => {
  const { log, waiter, finish } = pool();
  const [first, second] = [waiter(false), waiter(false)];
  await first(['a']);
  await second(['a']);
  await finish('a');
  await first(['b']);
  expect(log).toMatchObject({
    delivered: ['a'],
    woken: [undefined, undefined],
    sent: [
      ['a', 0],
      ['b', 1],
    ],
  });
});

test('the model gets one runner beyond those that background work fills, and then goes first', async () => {
  const { waiter, finish, keys } = pool();
  await waiter(true)(['a', 'b', 'c']);
  await waiter(false)(['x', 'y']);
  expect(keys()).toEqual(['a', 'b', 'x']);
  await finish('a');
  await finish('b');
  expect(keys()).toEqual(['x', 'y']);
});

test('a job that nobody wants is abandoned, unless it is wanted again at once', async () => {
  const { log, waiter, keys } = pool();
  const want = waiter(false);
  await want(['a', 'b']);
  await want([]);
  await want(['b']);
  await expect.poll(() => log.forgotten).toEqual(['a']);
  expect([keys(), log.sent.length]).toEqual([['b'], 2]);
});

test('a timing runs alone, and is not delivered if the model had to run beside it', async () => {
  const { log, waiter, finish, keys } = pool();
  await waiter(true)(['a']);
  await waiter(true)(['t'], 'time');
  expect(keys()).toEqual(['a']);
  await finish('a');
  await waiter(true)(['b']);
  expect(keys()).toEqual(['t']);
  await waiter(false)(['x']);
  await finish('t');
  expect(log.delivered).toEqual(['a']);
});

test('a failure reaches those who wait, and the next job gets a new runner', async () => {
  const { log, running, waiter, finish } = pool();
  const want = waiter(false);
  await want(['a']);
  await finish('a');
  await want(['b']);
  running.get('b').reject(new Error('crashed'));
  await tick();
  await want(['c']);
  expect([log.woken.at(-1), log.sent.at(-1)]).toEqual(['crashed', ['c', 0]]);
});
