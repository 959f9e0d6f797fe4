/** The page's one scheduler, and what it tells of the model's stages. */
import { signal } from '@preact/signals';
import type { Stage } from '../pkg/model/tfc.js';
import { type Finished, Scheduler } from './scheduler.ts';
import { ModelWorker } from './workers.ts';

export const RUNNERS = Math.min(4, Math.max(2, navigator.hardwareConcurrency));

/** The model's stages that are under way. */
export const activeStages = signal<Stage[]>([]);
/** How long each stage took when it last ran, in milliseconds. */
export const stageTimes = signal<Partial<Record<Stage, number>>>({});

const spans = new Map<Stage, { start: number; end: number; detail: Record<'runnerBytes' | 'sessionBytes', number> }>();

function extendSpan({ stage, start, runnerBytes, sessionBytes }: Finished): void {
  const earlier = spans.get(stage);
  const detail = { runnerBytes: Math.max(runnerBytes, earlier?.detail.runnerBytes ?? 0), sessionBytes };
  spans.set(stage, { start: Math.min(start, earlier?.start ?? start), end: performance.now(), detail });
}

/** What the lab's questions need besides the collection, and where their trials go. */
export interface LabKeeper {
  prime(session: ModelWorker): Promise<void>;
  keepTrial(session: ModelWorker, key: string, result: Uint8Array): void;
}

/** Set when the lab is first opened. */
export const labKeeper = signal<LabKeeper | undefined>(undefined);

/** For figures that nobody asked for. It has a runner of its own, and gives way as soon as the model has work. */
export const spareScheduler = new Scheduler({
  limit: 1,
  startRunner: () => new ModelWorker('runner'),
  onFinished() {},
  onStages() {},
  onTrial() {},
});

export const scheduler = new Scheduler({
  limit: RUNNERS,
  startRunner: () => new ModelWorker('runner'),
  onFinished: extendSpan,
  onTrial: (...trial) => labKeeper.peek()?.keepTrial(...trial),
  onStages(stages) {
    if (stages.length > 0) spareScheduler.dropUnwanted();
    if (stages.join() !== activeStages.value.join()) activeStages.value = stages;
  },
});

/** Puts one measure on the timeline for each stage that ran since the last call. Its detail is the wasm memory used. */
export function recordStages(): void {
  if (spans.size === 0) return;
  const times = { ...stageTimes.value };
  for (const [stage, span] of spans) times[stage] = performance.measure(`tfc:${stage}`, span).duration;
  spans.clear();
  stageTimes.value = times;
}
