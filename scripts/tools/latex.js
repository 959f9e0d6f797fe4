import { installFromDebian } from './debian.js';
import { output } from './shell.js';

/** The tests compile the LaTeX exports. Where LaTeX cannot be installed, those tests are skipped. */
export async function ensureLatex() {
  if (output('kpsewhich', ['booktabs.sty'])) return;
  await installFromDebian(['texlive-latex-recommended'], '300 MB', ['--no-install-recommends']);
}
