/** Runs the jobs that questions await on disposable workers, and abandons those that nobody wants. */
import { signal } from '@preact/signals';
import { transfer } from 'comlink';
import type { Awaited, Stage } from '../pkg/model/tfc.js';
import { ModelWorker } from './workers.ts';

export const RUNNERS = Math.min(4, Math.max(2, navigator.hardwareConcurrency));
/** An unwanted job gets this long to finish, which is cheaper than losing a warm worker. */
const GRACE_MS = 250;
/** Wasm memory never shrinks, so a runner that has grown this large is replaced. */
const RUNNER_BYTES = 600 * 2 ** 20;

/** Someone who waits for jobs. A background wish yields to the model's own stages. */
export interface Wish {
  background: boolean;
  /** Called when one of its jobs is delivered, or with the error if one fails. */
  wake(error?: unknown): void;
}

interface Job extends Awaited {
  session: ModelWorker;
  wishes: Set<Wish>;
  runner?: ModelWorker;
  /** Whether it is a timing that had to share the machine, and so must be run again. */
  isSpoiled?: boolean;
  reprieve?: ReturnType<typeof setTimeout> | undefined;
}

const jobs = new Map<string, Job>();
const idle = Array.from({ length: 2 }, () => new ModelWorker('runner'));
let running = 0;
const spans = new Map<Stage, { start: number; end: number; detail: Record<'runnerBytes' | 'sessionBytes', number> }>();

/** The model's stages that are under way. */
export const activeStages = signal<Stage[]>([]);
/** How long each stage took when it last ran, in milliseconds. */
export const stageTimes = signal<Partial<Record<Stage, number>>>({});

const isUrgent = (job: Job) => [...job.wishes].some((wish) => !wish.background);

const isTiming = (job: Job) => job.stage === 'time';

/** Sets all that `wish` now waits for. */
export function want(wish: Wish, session: ModelWorker, awaited: Awaited[]): void {
  for (const job of jobs.values()) job.wishes.delete(wish);
  for (const { key, stage } of awaited) {
    const job = jobs.get(key) ?? { key, stage, session, wishes: new Set<Wish>() };
    job.session = session;
    job.wishes.add(wish);
    jobs.set(key, job);
  }
  dispatch();
}

function dispatch(): void {
  const waiting: Job[] = [];
  for (const job of jobs.values()) {
    if (job.wishes.size === 0) {
      job.reprieve ??= setTimeout(() => abandon(job), GRACE_MS);
      continue;
    }
    clearTimeout(job.reprieve);
    job.reprieve = undefined;
    if (!job.runner) waiting.push(job);
  }
  waiting.sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)));
  for (const job of waiting.filter((job) => !isTiming(job))) {
    const started = [...jobs.values()].filter((other) => other.runner);
    const timing = started.find(isTiming);
    if (timing && !isUrgent(job)) continue;
    if (timing) timing.isSpoiled = true;
    // Background work can be long, so the model may start a runner beyond the usual number.
    if (running < RUNNERS || (isUrgent(job) && !started.some(isUrgent) && running === RUNNERS)) void run(job);
  }
  const timing = waiting.find(isTiming);
  if (timing && running === 0) void run(timing);
  const stages = [...new Set([...jobs.values()].filter(isUrgent).map((job) => job.stage))];
  if (stages.join() !== activeStages.value.join()) activeStages.value = stages;
}

export function dropIdleRunners(): void {
  for (const runner of idle.splice(0)) runner.end();
}

function abandon(job: Job): void {
  jobs.delete(job.key);
  job.runner?.end();
  job.session.call((api) => api.forget(job.key)).catch(() => 'A lost session holds nothing.');
}

async function run(job: Job): Promise<void> {
  const runner = idle.pop() ?? new ModelWorker('runner');
  job.runner = runner;
  running += 1;
  const start = performance.now();
  let failure: unknown;
  try {
    const encoded = await job.session.call((api) => api.job(job.key));
    if (encoded) {
      const { kind, bytes } = encoded;
      const { result, memoryBytes } = await runner.call((api) => api.run(kind, transfer(bytes, [bytes.buffer])));
      if (memoryBytes > RUNNER_BYTES) runner.end();
      if (!job.isSpoiled) {
        const sessionBytes = await job.session.call((api) => api.deliver(job.key, transfer(result, [result.buffer])));
        if (isUrgent(job)) extendSpan(job.stage, start, memoryBytes, sessionBytes);
      }
    }
  } catch (error) {
    runner.end();
    // Whatever struck this one may have struck the others, so the next try gets a new worker.
    if (job.wishes.size > 0) dropIdleRunners();
    failure = error;
  }
  running -= 1;
  clearTimeout(job.reprieve);
  if (jobs.get(job.key) === job) jobs.delete(job.key);
  if (!runner.lost) idle.push(runner);
  for (const wish of job.wishes) wish.wake(failure);
  dispatch();
}

function extendSpan(stage: Stage, start: number, runnerBytes: number, sessionBytes: number): void {
  const earlier = spans.get(stage);
  const detail = { runnerBytes: Math.max(runnerBytes, earlier?.detail.runnerBytes ?? 0), sessionBytes };
  spans.set(stage, { start: Math.min(start, earlier?.start ?? start), end: performance.now(), detail });
}

/** Puts one measure on the timeline for each stage that ran since the last call. Its detail is the wasm memory used. */
export function recordStages(): void {
  if (spans.size === 0) return;
  const times = { ...stageTimes.value };
  for (const [stage, span] of spans) times[stage] = performance.measure(`tfc:${stage}`, span).duration;
  spans.clear();
  stageTimes.value = times;
}
