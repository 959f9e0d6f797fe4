import type { LabOffer, StudyRequest } from '../../pkg/model/tfc.js';
import { UNEDITED, useAnswer } from '../../state/answers.ts';
import { page } from '../../state/page.ts';
import { isParameter } from '../../state/scene.ts';
import { AXIS_KEYS, requestOf } from './choices.ts';
import { axesOf } from './experiment.ts';

/** The offer depends on no parameter, so a change of one need not ask again. */
export const useOffer = () => useAnswer('experiments', {}, { about: UNEDITED });

interface Requested {
  request: StudyRequest;
  /** The parameters that can be varied. */
  offered: string[];
  /** Whether the model has said which parameters a sweep or a grid varies. */
  isSettled: boolean;
}

/** The request that the URL describes. */
export function useRequest(offer: LabOffer): Requested {
  const asked = requestOf(offer).experiment;
  const chosen = AXIS_KEYS.map(([key]) => isParameter(page.route[key]));
  const axes = useAnswer('axes', axesOf(asked).length > 0 ? { experiment: asked, chosen } : undefined);
  const request = requestOf(offer, axes.value?.parameters);
  const isSettled = axes.value?.parameters.length === axesOf(request.experiment).length || !axes.stale;
  return { request, offered: axes.value?.offered ?? [], isSettled };
}
