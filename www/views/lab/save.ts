/** Saves results as files. */
import { download } from '../../components/download.ts';
import type { ExportQuestion } from '../../pkg/model/tfc.js';
import { attempt } from '../../state/activity.ts';
import { answerTo } from './asking.ts';

export function saveTable(question: ExportQuestion, file: string): Promise<void> {
  return attempt(async () => {
    const { text } = await answerTo('export', question, question.request);
    const [type, ending] = question.format === 'csv' ? ['text/csv', 'csv'] : ['text/plain', 'tex'];
    download(new Blob([text], { type }), `${file}.${ending}`);
  });
}
