/** The lab's first screen: what a reviewer would ask, each one click from its answer. */

import { count, plural } from '../../components/format.ts';
import { Link } from '../../components/Link.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { type Changes, parseChanges, unset } from '../../route/fragment.ts';
import { useAnswer } from '../../state/answers.ts';
import { labRun } from '../../state/lab.ts';
import { page } from '../../state/page.ts';
import { storedPart } from '../../workspace/navigation.ts';
import { NO_EXPERIMENT } from './choices.ts';
import { autoStart } from './Study.tsx';

interface Question {
  question: string;
  how: string;
  state: Changes & { experiment: string };
}

const NEW_IMAGES = { experiment: 'compare', protocol: 'new-images' };
const OWN_MODEL = 'lab-outside';

/** This many of the first questions are shown as large cards. */
const MAIN_QUESTIONS = 3;

const QUESTIONS: Question[] = [
  {
    question: 'Does TFC beat simple rivals?',
    how: 'Four models look for the same hidden pictures.',
    state: { experiment: 'compare' },
  },
  {
    question: 'Why does it lose?',
    how: 'Change one thing at a time, until TFC becomes Soft TFC.',
    state: { experiment: 'ladder' },
  },
  {
    question: 'Do the paper’s claims hold?',
    how: 'Each claim gets a test and a verdict.',
    state: { experiment: 'claims' },
  },
  {
    question: 'Can it find pictures that nobody has tagged?',
    how: 'This is the cold start, which step 1 is meant to solve.',
    state: { experiment: 'compare', protocol: 'cold-images' },
  },
  {
    question: 'What should a user see, with no tag?',
    how: 'One list looks for a fifth of each user’s pictures.',
    state: { experiment: 'compare', protocol: 'no-tag' },
  },
  {
    question: 'How do the models do on the published split?',
    how: 'Train on train, tune on val, and score test, with no tag.',
    state: { experiment: 'compare', protocol: 'given' },
  },
  {
    question: 'Where does it fail?',
    how: 'Compare kinds of user, tag and picture, and look at single misses.',
    state: { ...NEW_IMAGES, open: ['lab-activity'] },
  },
  {
    question: 'Which settings are best?',
    how: 'A heat map shows every combination of two parameters.',
    state: { ...NEW_IMAGES, experiment: 'grid' },
  },
  {
    question: 'Are the topics real?',
    how: 'See which topics come back when the seed changes.',
    state: { experiment: 'stability' },
  },
  {
    question: 'How does my own model do?',
    how: 'Download the splits, run your model, and add its lists.',
    state: { ...NEW_IMAGES, open: [OWN_MODEL] },
  },
];

function begin(state: Question['state'], isPatient: boolean): void {
  autoStart.value = state.open?.includes(OWN_MODEL) ? undefined : { experiment: state.experiment, isPatient };
  page.update({ ...NO_EXPERIMENT, ...state });
}

/** A link back to the experiment that is running. */
function Running({ offer }: { offer: LabOffer }) {
  const run = labRun.value;
  const study = useAnswer('lab', run?.question, { background: true, unobtrusive: true, about: run?.about });
  const progress = study.value?.progress;
  if (!run || !progress || progress.finished === progress.trials) return null;
  const title = offer.experiments.find(({ name }) => name === run.question.request.experiment.name)?.title;
  return (
    <p class="note" data-testid="running">
      <Link to={parseChanges({ ...unset(...Object.keys(storedPart(page.fragment))), ...storedPart(run.fragment) })}>
        {title}
      </Link>{' '}
      is running, with {count(progress.finished)} of {plural(progress.trials, 'trial')} finished. Opening another
      experiment pauses it.
    </p>
  );
}

export function Questions({ offer }: { offer: LabOffer }) {
  const isPublished = offer.protocols.some(([name]) => name === 'given');
  const unsuited = [isPublished ? 'no-tag' : 'given', ...(offer.hasDescriptors ? [] : ['cold-images'])];
  const asked = QUESTIONS.filter(({ state }) => !unsuited.includes(state.protocol ?? ''));
  const others = offer.experiments.filter(({ name }) => QUESTIONS.every(({ state }) => state.experiment !== name));
  const ask = (state: Question['state']) => begin({ repeats: 3, ...state }, true);
  return (
    <>
      <Running offer={offer} />
      <ul class="questions">
        {asked.slice(0, MAIN_QUESTIONS).map(({ question, how, state }) => (
          <li key={question}>
            <button type="button" class="card" onClick={() => ask(state)}>
              <b>{question}</b>
              <small>{how}</small>
            </button>
          </li>
        ))}
      </ul>
      <ul class="other-questions">
        {asked.slice(MAIN_QUESTIONS).map(({ question, how, state }) => (
          <li key={question}>
            <button type="button" title={how} onClick={() => ask(state)}>
              {question}
            </button>
          </li>
        ))}
      </ul>
      <details class="more-experiments">
        <summary>More experiments, and the paper’s figures</summary>
        <div class="chips">
          {others.map(({ name, title, about }) => (
            <button
              key={name}
              type="button"
              class="chip"
              title={about}
              onClick={() => begin({ experiment: name }, false)}
            >
              {title}
            </button>
          ))}
        </div>
      </details>
      {page.isSimulated && (
        <p class="hint">
          These users are simulated. For a real verdict, open the zip of{' '}
          <a href="https://grouplens.org/datasets/movielens/latest/" rel="noreferrer">
            MovieLens
          </a>{' '}
          or{' '}
          <a href="https://grouplens.org/datasets/hetrec-2011/" rel="noreferrer">
            HetRec Last.fm
          </a>
          .
        </p>
      )}
    </>
  );
}
