import { installFromDebian } from './debian.js';
import { output } from './shell.js';

/** The tests compile the LaTeX exports. Where it can't be installed, they say that they were skipped. */
export async function ensureLatex() {
  if (output('kpsewhich', ['booktabs.sty'])) return;
  await installFromDebian(['texlive-latex-recommended'], '300 MB', ['--no-install-recommends']);
}
