/** Runs the jobs that questions await on disposable workers, and abandons those that nobody wants. */
import { transfer } from 'comlink';
import type { Awaited, Stage } from '../pkg/model/tfc.js';
import type { ModelWorker } from './workers.ts';

/** An unwanted job gets this long to finish, which is cheaper than losing a warm worker. */
const GRACE_MS = 250;
/** Wasm memory never shrinks, so a runner that has grown this large is replaced. */
const RUNNER_BYTES = 600 * 2 ** 20;

/** Someone who waits for jobs. A background waiter yields to the model's own stages. */
export interface Waiter {
  background: boolean;
  /** Called when one of its jobs is delivered, or with the error if one fails. */
  wake(error?: unknown): void;
}

/** One of the model's own jobs, with the wasm memory that it left in use. */
export interface Finished {
  stage: Stage;
  start: number;
  runnerBytes: number;
  sessionBytes: number;
}

interface Options {
  /** How many jobs run at once. */
  limit: number;
  startRunner(): ModelWorker;
  onFinished(job: Finished): void;
  onStages(stages: Stage[]): void;
  /** Gets the result of each of the lab's trials. */
  onTrial(session: ModelWorker, key: string, result: Uint8Array): void;
}

interface Runner {
  worker: ModelWorker;
  /** The keys of the inputs that it need not be sent. */
  held: BigUint64Array;
}

interface Job extends Awaited {
  session: ModelWorker;
  waiters: Set<Waiter>;
  runner?: Runner;
  /** Whether it is a timing that had to share the machine, and so must be run again. */
  isSpoiled?: boolean;
  abortTimer?: ReturnType<typeof setTimeout> | undefined;
}

const isUrgent = (job: Job) => [...job.waiters].some((waiter) => !waiter.background);
const isTiming = (job: Job) => job.stage === 'time';

export class Scheduler {
  private readonly jobs = new Map<string, Job>();
  private readonly idle: Runner[] = [];
  private running = 0;

  constructor(private readonly options: Options) {}

  /** Starts runners before any job needs them, until `count` are idle. */
  prepare(count: number): void {
    while (this.idle.length < count) this.idle.push(this.newRunner());
  }

  /** Sets all that `waiter` now waits for. */
  want(waiter: Waiter, session: ModelWorker, awaited: Awaited[]): void {
    for (const job of this.jobs.values()) job.waiters.delete(waiter);
    for (const { key, stage } of awaited) {
      const job = this.jobs.get(key) ?? { key, stage, session, waiters: new Set<Waiter>() };
      job.session = session;
      job.waiters.add(waiter);
      this.jobs.set(key, job);
    }
    this.dispatch();
  }

  /** Ends the jobs that nobody waits for, without their time of grace. */
  dropUnwanted(): void {
    for (const job of this.jobs.values()) if (job.waiters.size === 0) this.abandon(job);
  }

  dropIdleRunners(): void {
    for (const { worker } of this.idle.splice(0)) worker.end();
  }

  private newRunner(): Runner {
    return { worker: this.options.startRunner(), held: new BigUint64Array() };
  }

  private dispatch(): void {
    const { limit, onStages } = this.options;
    const waiting: Job[] = [];
    for (const job of this.jobs.values()) {
      if (job.waiters.size === 0) {
        job.abortTimer ??= setTimeout(() => this.abandon(job), GRACE_MS);
        continue;
      }
      clearTimeout(job.abortTimer);
      job.abortTimer = undefined;
      if (!job.runner) waiting.push(job);
    }
    waiting.sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)));
    for (const job of waiting.filter((job) => !isTiming(job))) {
      const started = [...this.jobs.values()].filter((other) => other.runner);
      const timing = started.find(isTiming);
      if (timing && !isUrgent(job)) continue;
      if (timing) timing.isSpoiled = true;
      // Background work can be long, so the model may start a runner beyond the usual number.
      const mayExceed = isUrgent(job) && !started.some(isUrgent) && this.running === limit;
      if (this.running < limit || mayExceed) void this.run(job);
    }
    const timing = waiting.find(isTiming);
    if (timing && this.running === 0) void this.run(timing);
    onStages([...new Set([...this.jobs.values()].filter(isUrgent).map((job) => job.stage))]);
  }

  private abandon(job: Job): void {
    clearTimeout(job.abortTimer);
    this.jobs.delete(job.key);
    job.runner?.worker.end();
    job.session.call((api) => api.forget(job.key)).catch(() => 'A lost session holds nothing.');
  }

  private async run(job: Job): Promise<void> {
    const runner = this.idle.pop() ?? this.newRunner();
    job.runner = runner;
    this.running += 1;
    let failure: unknown;
    try {
      await this.carry(job, runner);
    } catch (error) {
      runner.worker.end();
      // Whatever struck this one may have struck the others, so the next try gets a new worker.
      if (job.waiters.size > 0) this.dropIdleRunners();
      failure = error;
    }
    this.running -= 1;
    clearTimeout(job.abortTimer);
    if (this.jobs.get(job.key) === job) this.jobs.delete(job.key);
    if (!runner.worker.lost) this.idle.push(runner);
    for (const waiter of job.waiters) waiter.wake(failure);
    this.dispatch();
  }

  /** From the session to the runner, and the result back. */
  private async carry(job: Job, runner: Runner): Promise<void> {
    const start = performance.now();
    const parcel = await job.session.call((api) => api.job(job.key, runner.held));
    if (!parcel) return;
    const { result, held, memoryBytes } = await runner.worker.call((api) =>
      api.run(transfer(parcel, [parcel.bytes.buffer])),
    );
    runner.held = held;
    if (memoryBytes > RUNNER_BYTES) runner.worker.end();
    if (job.isSpoiled) return;
    if (isTiming(job) || job.stage === 'evaluate') this.options.onTrial(job.session, job.key, result.slice());
    const sessionBytes = await job.session.call((api) => api.deliver(job.key, transfer(result, [result.buffer])));
    if (isUrgent(job)) this.options.onFinished({ stage: job.stage, start, runnerBytes: memoryBytes, sessionBytes });
  }
}
