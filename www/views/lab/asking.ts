import { type Answered, askOnce, type Details, type Kind } from '../../engine/ask.ts';
import type { StudyRequest } from '../../pkg/model/tfc.js';
import { page } from '../../state/page.ts';

/** Asks one question under the settings of a request. The promise is rejected if the model refuses. */
export async function answerTo<K extends Kind>(
  kind: K,
  details: Details<K>,
  { settings }: Pick<StudyRequest, 'settings'>,
  subject = page.subject,
): Promise<Answered<K>> {
  const bytes = page.collection?.bytes;
  const answer = bytes && (await askOnce(bytes, { ...subject, settings }, kind, details));
  if (!answer?.value) throw answer?.embeddingError ?? new Error(answer?.refusal ?? 'The collection is no longer open.');
  return answer.value;
}
