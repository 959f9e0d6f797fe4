/** Reports a host whose content security policy blocks something that the page's own policy allows. */
import { notify } from './activity.ts';

function describeBlock({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent): string | undefined {
  if (effectiveDirective === 'img-src' && blockedURI.startsWith('blob'))
    return 'the pictures of opened files. It needs blob: in img-src';
  if (effectiveDirective === 'worker-src' && blockedURI.startsWith(`${location.origin}/`))
    return "the workers that run the model. It needs 'self' in worker-src";
}

export function watchHostPolicy(): void {
  document.addEventListener('securitypolicyviolation', (event) => {
    const blocked = event.disposition === 'enforce' && describeBlock(event);
    if (blocked) notify({ kind: 'info', text: `The content security policy of this site’s host blocks ${blocked}.` });
  });
}
