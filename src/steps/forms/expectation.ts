import type { ElementState, Side } from '../../core/claim.ts';
import type { Comparison, Subject, Target, Text } from '../step.ts';
import { subjectForm, traitsOfReading } from '../subjects.ts';
import { onPage, type Rows, type Traits, touchesNothing } from './traits.ts';

/** One look decides it, so it can be a side of an `either`. */
export type Alternative =
  | { kind: 'expect'; subject: Subject; comparison: Comparison }
  | { kind: 'state'; target: Target; state: ElementState }
  | { kind: 'position'; target: Target; side: Side; other: Target }
  | { kind: 'tap-targets'; pixels: number; target?: Target }
  | { kind: 'accessibility' | 'console' | 'requests' | 'overflow' | 'images' | 'layout-shift' | 'clipped' }
  | { kind: 'secure-cookies' | 'secure-headers' };

export type Expectation =
  | Alternative
  | { kind: 'either'; alternatives: Alternative[] }
  | { kind: 'never'; target: Target }
  | { kind: 'no-email'; address: Text }
  | { kind: 'links' | 'email-links' };

export const cannotBeAlternative: Exclude<Expectation, Alternative>['kind'][] = [
  'either',
  'never',
  'no-email',
  'links',
  'email-links',
];

const statesOnDevice: ElementState[] = ['visible', 'hidden', 'enabled', 'disabled'];
const noFault: Traits = { ...onPage, absence: true };
const followingLinksMs = 1_800_000;

export const expectationForms: Rows<Expectation> = {
  expect: {
    pattern: 'Expect <subject> <comparison>',
    example: 'Expect status is 201',
    description: 'The comparison holds',
    call: 'expect',
    traits: { ...touchesNothing, waits: true },
    refine: ({ subject, comparison }) => ({
      ...traitsOfReading(subject),
      absence: holdsOfNothing(subject, comparison),
    }),
  },
  state: {
    pattern: 'Expect <target> is <state>',
    example: 'Expect text "Check your inbox" is visible',
    description:
      'It is `visible`, `hidden` (or absent), `enabled`, `disabled`, `checked`, `unchecked`, `focused`, `selected`, `expanded`, `collapsed`, `invalid` (marked so by the page, or refused by the browser) or `in view` (a part of it is on the screen, with no scrolling)',
    call: 'expectState',
    traits: { ...onPage, waits: true },
    refine: ({ state }) => ({
      absence: state === 'hidden',
      onDevice: statesOnDevice.includes(state) || { obstacle: `"${state}" is not read from a device` },
    }),
  },
  position: {
    pattern: 'Expect <target> is <side> <other:target>',
    example: 'Expect text "Ada" is above text "Bob"',
    description: 'All of it is `above`, `below`, `left of` or `right of` the other',
    call: 'expectPosition',
    traits: { ...onPage, waits: true },
  },
  never: {
    pattern: 'Expect <target> never appears',
    example: 'Expect text "Access denied" never appears',
    description: 'Not once since the last action, until the app is quiet. `is hidden` would wait for it to go',
    call: 'expectNeverAppears',
    traits: noFault,
  },
  either: {
    pattern: 'Expect either <alternatives>',
    example: 'Expect either status is 400 or status is 422',
    description: 'One of two or more expectations holds. They are joined by `or`, and have no `Expect` of their own',
    call: 'expectEither',
    traits: { ...touchesNothing, waits: true },
  },
  'no-email': {
    pattern: 'Expect no email to <address:text>',
    example: 'Expect no email to "${email}" within 2s',
    description: "No unread mail has come by the step's timeout",
    call: 'expectNoEmail',
    traits: { ...touchesNothing, exercises: 'mail', absence: true },
  },
  'tap-targets': {
    pattern: 'Expect tap targets are at least <pixels> [in <target>]',
    example: 'Expect tap targets are at least 44px in main',
    description: 'Both sides are that long on screen. Links inside a sentence are exempt; finding no target fails',
    call: 'expectTapTargetsAtLeast',
    traits: { ...onPage, onDevice: true },
  },
  accessibility: {
    pattern: 'Expect no accessibility violations',
    example: 'Expect no accessibility violations',
    description: 'axe finds none at WCAG A or AA',
    call: 'expectNoAccessibilityViolations',
    traits: { ...noFault, allowanceMs: 120_000, topic: /accessib|a11y|wcag|aria|contrast|label|reader|axe/i },
  },
  console: {
    pattern: 'Expect no console errors',
    example: 'Expect no console errors',
    description: 'None since the scenario began, uncaught exceptions and rejections included',
    call: 'expectNoConsoleErrors',
    traits: { ...noFault, topic: /console|error|exception|script/i },
  },
  requests: {
    pattern: 'Expect no failed requests',
    example: 'Expect no failed requests',
    description: "None of the page's requests to the app got a 5xx or no answer",
    call: 'expectNoFailedRequests',
    traits: { ...noFault, topic: /request|error|fail|5\d\d|5xx/i },
  },
  overflow: {
    pattern: 'Expect no horizontal overflow',
    example: 'Expect no horizontal overflow',
    description: 'The page is no wider than the device',
    call: 'expectNoHorizontalOverflow',
    traits: { ...noFault, topic: /overflow|scroll|fit|wid|responsive|screen|phone|mobile/i },
  },
  'layout-shift': {
    pattern: 'Expect no layout shift',
    example: 'Expect no layout shift',
    description: "The page's CLS is at most 0.1 once it is quiet",
    call: 'expectNoLayoutShift',
    traits: { ...noFault, topic: /shift|jump|still|stable|mov|CLS/i },
  },
  clipped: {
    pattern: 'Expect no clipped content',
    example: 'Expect no clipped content',
    description: 'No text or control is cut off at this width, as the `layout` audit measures it',
    call: 'expectNoClippedContent',
    traits: { ...noFault, topic: /clip|cut|truncat|fit|whole|fully|readable|visible/i },
  },
  images: {
    pattern: 'Expect no broken images',
    example: 'Expect no broken images',
    description: 'Every image loads, lazy ones included',
    call: 'expectNoBrokenImages',
    traits: { ...noFault, topic: /image|picture|photo|logo|icon|avatar|thumbnail/i },
  },
  links: {
    pattern: 'Expect no broken links',
    example: 'Expect no broken links',
    description: 'Each link on an allowed origin ends below 400. Links that sign out are left alone',
    call: 'expectNoBrokenLinks',
    traits: { ...noFault, allowanceMs: followingLinksMs, topic: /link/i },
  },
  'email-links': {
    pattern: 'Expect email links resolve',
    example: 'Expect email links resolve',
    description: 'The same for the last email. This spends one-time links',
    call: 'expectEmailLinksResolve',
    traits: { ...touchesNothing, exercises: 'mail', needs: 'email', allowanceMs: followingLinksMs },
  },
  'secure-headers': {
    pattern: 'Expect secure headers',
    example: 'Expect secure headers',
    description: 'The last response has a CSP, `nosniff`, protection from framing, and HSTS over https',
    call: 'expectSecureHeaders',
    traits: { ...touchesNothing, exercises: 'api', needs: 'response', topic: /secur|header|csp|fram/i },
  },
  'secure-cookies': {
    pattern: 'Expect secure cookies',
    example: 'Expect secure cookies',
    description: 'Session cookies are `HttpOnly` and `SameSite`, and `Secure` over https. Finding no cookie fails',
    call: 'expectSecureCookies',
    traits: { ...touchesNothing, exercises: 'api', needs: 'cookies', topic: /secur|cookie|session/i },
  },
};

function holdsOfNothing(subject: Subject, { operator, value }: Comparison): boolean {
  const isCount = subjectForm(subject).type === 'count';
  if (operator === 'is not' && isCount) return Number(value?.template) !== 0;
  if (operator === 'is not' && value?.template === '') return false;
  if (operator === 'is not' || operator === 'does not contain' || operator === 'does not exist') return true;
  if (!isCount) return operator === 'contains' && value?.template === '';
  if (operator === 'is at most' || operator === 'is under') return true;
  return (operator === 'is' || operator === 'is at least') && Number(value?.template) === 0;
}
