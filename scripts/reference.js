/** Checks the model and the lab against their peers. `--lab` checks only the lab, and `--dense` compares with LAPACK. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from './tools/packages.js';
import { ensurePython } from './tools/python.js';
import { buildCommand, TARGET_FOLDER } from './tools/rust.js';
import { main, ROOT, run, SetupError } from './tools/shell.js';

await main(async () => {
  const check = ['dense', 'lab'].find((name) => process.argv.includes(`--${name}`)) ?? 'model';
  const args = process.argv.slice(2).filter((word) => word !== `--${check}`);
  if (args.length === 0)
    throw new SetupError('Usage: npm run test:reference -- [--dense | --lab] DATA [--set NAME=VALUE]...');
  const [tfc, python] = [await buildCommand(), await ensurePython()];
  if (args[0] === 'long-tail') {
    await ensurePackages();
    args[0] = join(TARGET_FOLDER, 'long-tail.csv');
    writeFileSync(args[0], (await import('./bench/synthetic.js')).longTailedTable(8000, 60_000));
  }
  const options = { cwd: process.env.INIT_CWD ?? '.', stdio: /** @type {const} */ ('inherit') };
  for (const script of check === 'model' ? ['model', 'lab'] : [check])
    await run(python, [join(ROOT, 'scripts', 'reference', `${script}.py`), tfc, ...args], options);
});
