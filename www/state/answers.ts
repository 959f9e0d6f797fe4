/** The hook by which a view asks the model. */
import { signal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Answered, ask, type Details, type Kind, type Outcome } from '../engine/ask.ts';
import type { Inquiry, Question, Reply } from '../pkg/model/tfc.js';
import { beginWork, clearErrors, messageOf, notify } from './activity.ts';
import { hasCatalogue, useScene } from './scene.ts';
import { inWords } from './words.ts';

export interface Asked<T> {
  /** The latest answer about this collection. It may be partial, or about earlier parameters. */
  value: T | undefined;
  /** Whether a newer answer is on its way. */
  stale: boolean;
  /** Whether `value` is part of the answer to the present question. */
  partial: boolean;
  refusal: string | undefined;
  embeddingError: Outcome['embeddingError'];
  /** Alternative changes to the parameters, each of which avoids the refusal. */
  remedies: Reply['remedies'];
}

export interface AnswerOptions {
  /** Its jobs wait for the model's own, and are not shown as the model's stages. */
  background?: boolean;
  /** The page does not count as busy while it waits. */
  unobtrusive?: boolean;
  /** Ask about these in place of the scene's. */
  about?: Partial<Omit<Inquiry, 'question'>>;
}

/** The subject of a question that depends only on the collection. */
export const UNEDITED = { model: 'tfc', settings: [], edits: [], typed: [] };

/** Raised to make every view ask again. */
const attempts = signal(0);

export function askAgain(): void {
  clearErrors();
  attempts.value += 1;
}

function reportFailure(error: unknown, final: boolean): void {
  const text = `A background worker stopped: ${messageOf(error)}. Your data is still loaded`;
  if (final) notify({ kind: 'error', text: `${text}.`, actions: [{ label: 'Try again', run: askAgain }] });
  else notify({ kind: 'info', text: `${text}, and the work was started again.` });
}

interface Held {
  bytes: Uint8Array | undefined;
  identity: string;
  reply?: Outcome;
  done: boolean;
}

/** Asks whenever the question or its subject changes, and abandons the outdated one. `undefined` asks nothing. */
export function useAnswer<K extends Kind>(
  kind: K,
  details: Details<K> | undefined,
  options: AnswerOptions = {},
): Asked<Answered<K>> {
  const { collection, subject } = useScene();
  // Which keys are parameters is known only once the catalogue has come.
  const bytes = details && hasCatalogue.value ? collection?.bytes : undefined;
  const question = { kind, details } as Question;
  const request = { ...subject, ...options.about, question };
  const identity = JSON.stringify([request, attempts.value]);
  const [held, setHeld] = useState<Held>();

  useLayoutEffect(() => {
    if (!bytes) return;
    const end = options.unobtrusive ? undefined : beginWork();
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = (reply: Reply) => reply.answer && setHeld({ bytes, identity, reply, done: false });
    const once = () => ask(bytes, request, { signal, background: options.background ?? false, onProgress });
    const retry = (error: unknown) => {
      signal.throwIfAborted();
      reportFailure(error, false);
      return once();
    };
    const giveUp = (error: unknown) => {
      if (signal.aborted) return;
      reportFailure(error, true);
      setHeld({ bytes, identity, done: true });
    };
    once()
      .catch(retry)
      .then((reply) => signal.aborted || setHeld({ bytes, identity, reply, done: true }), giveUp)
      .finally(end);
    return () => controller.abort();
  }, [bytes, identity]);

  const current = bytes && held?.bytes === bytes ? held : undefined;
  const isPresent = current?.identity === identity;
  return {
    value: current?.reply?.answer?.value as Answered<K> | undefined,
    stale: details !== undefined && !(isPresent && current.done),
    partial: isPresent && !current.done,
    refusal: (isPresent && inWords(current.reply?.refusal ?? '')) || undefined,
    embeddingError: isPresent ? current.reply?.embeddingError : undefined,
    remedies: (isPresent && current.reply?.remedies) || [],
  };
}
