import { handInText } from '../../workspace/handIn.ts';
import type { AnyHandIn } from '../../workspace/tables.ts';

export function handInFile(handIn: AnyHandIn): File {
  const name = `${'tagged' in handIn ? 'tags' : 'answers'}-${handIn.name.replace(/[^\p{L}\p{N}]+/gu, '-')}.txt`;
  return new File([handInText(handIn)], name, { type: 'text/plain' });
}
