/** Whether a scenario that the change adds expects the very behaviour that a break is. */

import type { InputRun } from '../../core/comparison.ts';
import type { Sighting } from './sightings.ts';

/** How a step that enters such a value reads. */
const entersValueOf: Record<string, RegExp> = {
  zero: /["`:= ]0(\.0+)?["`,}& ]/,
  negative: /["`:= ]-\d/,
  past: /\b(19|20)\d\d-\d\d-\d\d|\$\{now-/,
  empty: /""|=[&"`]/,
  long: /\S{60}/,
  markup: /<\w/,
  unicode: /[^\0-\u024f]/,
  padded: /" | "[,}`]/,
};

const has = (text: string, words: string) => words !== '' && text.toLowerCase().includes(words.toLowerCase());

/** `expectation` failed on the base and holds on the change. */
function speaksOf(expectation: string, { kind, check, subject }: Sighting): boolean {
  const quoted = /"(.*)"/.exec(subject)?.[1]?.replace(/…$/, '') ?? '';
  switch (kind) {
    case 'api':
      return /\b(json|body)\b/.test(expectation) && has(expectation, subject.replace(/\[\*\]/g, ''));
    case 'error':
      return check === 'status'
        ? /^Expect status\b/.test(expectation)
        : check === 'sign-in' && /^Expect url\b/.test(expectation);
    case 'data': {
      const isAboutRows = subject.split('.').every((name) => has(expectation, name)) && expectation.startsWith('Query');
      return isAboutRows || (check === 'refused-input-stored' && expectation.startsWith('Expect'));
    }
    case 'mail':
      return /\bemail\b/.test(expectation.replace(/\$\{[^}]*\}/g, ''));
    case 'ui':
      return /gone/.test(check) && has(expectation, quoted);
    case 'security':
      return /\b(header|cookie)\b/.test(expectation) && has(expectation, quoted || subject);
    default:
      return false;
  }
}

/** `all` are the confirmed sightings. `access`, `exposure` and `speed` are never meant in this way. */
export function scenarioThatMeans(sighting: Sighting, all: Sighting[]): InputRun | undefined {
  const { family } = sighting.scene.runs.head;
  const isSame = (other: Sighting) => {
    if (other.kind !== sighting.kind || other.check !== sighting.check) return false;
    if (!family) return other.cause === sighting.cause;
    const { steps } = other.scene.runs.head;
    const entersLike = steps.some((step) => entersValueOf[family]?.test(step) ?? true);
    return other.where === sighting.where && other.subject === sighting.subject && entersLike;
  };
  return all.find((other) => {
    const { base, head } = other.scene.runs;
    // A mail that the scenario waits for in vain stops it.
    const failures = [...base.unmet, ...(base.stoppedAt?.startsWith('Wait for email') ? [base.stoppedAt] : [])];
    const holds = head.unmet.length === 0 && head.stoppedAt === undefined;
    return (
      head.isNew &&
      head.kind === 'scenario' &&
      holds &&
      isSame(other) &&
      failures.some((failure) => speaksOf(failure, other))
    );
  })?.scene.runs.head;
}
