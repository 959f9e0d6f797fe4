/** Checks the model against pyttb and scikit-learn, or with `--dense` against LAPACK's eigenvectors. */
import { join } from 'node:path';
import { ensurePython } from './tools/python.js';
import { buildCommand } from './tools/rust.js';
import { main, ROOT, run, SetupError } from './tools/shell.js';

await main(async () => {
  const args = process.argv.slice(2).filter((word) => word !== '--dense');
  if (args.length === 0) throw new SetupError('Usage: npm run test:reference -- [--dense] DATA [--set NAME=VALUE]...');
  const script = process.argv.includes('--dense') ? 'dense.py' : 'model.py';
  const [tfc, python] = [await buildCommand(), await ensurePython()];
  await run(python, [join(ROOT, 'scripts', 'reference', script), tfc, ...args], {
    cwd: process.env.INIT_CWD ?? '.',
    stdio: 'inherit',
  });
});
