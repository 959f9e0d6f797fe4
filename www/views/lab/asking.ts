import { type Answered, askOnce, type Details, type Kind } from '../../engine/ask.ts';
import type { StudyRequest } from '../../pkg/model/tfc.js';
import { collection } from '../../state/collection.ts';
import { edits, modelName } from '../../state/subject.ts';

/** Asks one question under the settings of a request. The promise is rejected if the model refuses. */
export async function answerTo<K extends Kind>(
  kind: K,
  details: Details<K>,
  { settings }: Pick<StudyRequest, 'settings'>,
  made = edits.value,
): Promise<Answered<K>> {
  const bytes = collection.value?.bytes;
  const answer = bytes && (await askOnce(bytes, { model: modelName.value, settings, edits: made }, kind, details));
  if (!answer?.value) throw answer?.embeddingError ?? new Error(answer?.refusal ?? 'The collection is no longer open.');
  return answer.value;
}
