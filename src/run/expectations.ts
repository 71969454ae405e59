/** Polls a probe against the judge. */
import type { Claim, Judgement, Operand } from '../core/claim.ts';
import { formatDuration } from '../core/duration.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { inClaimTime, matchPattern } from '../core/pattern-match.ts';
import { pollInterval, sleep } from '../core/waiting.ts';
import { canHoldTooEarly, isAbsence, judgeClaim } from '../judge/claim.ts';
import type { Expectation } from '../steps/forms/expectation.ts';
import { describeLocator, filled } from '../steps/locator.ts';
import type { Comparison, Subject, Text } from '../steps/step.ts';
import { subjectForm, subject as subjectSlot } from '../steps/subjects.ts';
import { asText, fillOperand, fillPattern } from '../steps/template.ts';
import type { Attempt } from './attempt.ts';
import { checkStillOnApp } from './browser-actions.ts';
import { checkEmailLinks, checkHeaders, checkNoEmail, checkPage } from './checks.ts';
import { awaitQuiet, unanswered } from './quiet.ts';
import { read } from './readings.ts';
import type { StepContext } from './step-context.ts';

interface Watch {
  observe(): Promise<Claim>;
  /** Whether what is observed can change while we wait. */
  live: boolean;
  /** Once it has failed, it cannot come to hold. */
  final?(claim: Claim): boolean;
  /** Each look costs or spends something, so the first waits for quiet. */
  costly?: boolean;
  throughoutMs?: number;
}

async function settle(context: StepContext, watch: Watch): Promise<Judgement> {
  const { attempt, timeoutMs, step } = context;
  const started = performance.now();
  const deadline = started + timeoutMs;
  const look = async () => {
    const claim = await watch.observe();
    if (attempt.actor.session && context.type === 'ui') checkStillOnApp(attempt.actor.session);
    // A claim that takes too long to judge is not kept, since it would be judged again.
    const judgement = inClaimTime(claim, judgeClaim);
    context.claim = claim;
    return { claim, ...judgement };
  };
  const pause = () => sleep(pollInterval(performance.now() - started), attempt.run.signal);
  const throughoutMs = watch.throughoutMs ?? step.throughout ?? 0;

  const quieted = () => awaitQuiet(attempt, timeoutMs, deadline);
  let quiet = watch.costly && !throughoutMs ? await quieted() : undefined;
  let heldSince: number | undefined;
  for (;;) {
    const seen = await look();
    if (!watch.live) return seen;
    const now = performance.now();
    if (seen.outcome !== 'held') {
      // What must be absent throughout is not waited for, unless the step also says "within".
      const fromStart = isAbsence(seen.claim) && step.within === undefined;
      const broke = throughoutMs > 0 && (heldSince !== undefined || fromStart);
      if (broke || now > deadline || watch.final?.(seen.claim)) return seen;
      quiet = undefined;
      await pause();
      continue;
    }
    heldSince ??= now;
    if (now - heldSince < throughoutMs) await pause();
    else if (quiet === undefined && canHoldTooEarly(seen.claim)) quiet = await quieted();
    else return quiet === undefined ? seen : afterQuiet(attempt, seen, quiet);
  }
}

function afterQuiet(attempt: Attempt, seen: Judgement, wentQuiet: boolean): Judgement {
  const request = unanswered(attempt);
  if (request)
    return {
      ...seen,
      outcome: 'undecided',
      actual: `the app had not yet answered ${request}. Give the step longer with "within"`,
    };
  const loading = attempt.sessions.some(({ traffic }) =>
    traffic.network.some(({ open, topLevel }) => open && topLevel),
  );
  return wentQuiet && !loading ? seen : { ...seen, actual: `${seen.actual} (the page never went quiet)` };
}

function watchSubject(context: StepContext, subject: Subject, comparison: Comparison): Watch {
  const { source, type } = subjectForm(subject);
  const { operator, value } = comparison;
  const operandOf = (text: Text): Operand => {
    if (operator !== 'matches') return fillOperand(text, context.lookup);
    const pattern = fillPattern(text.template, context.lookup);
    return { text: pattern, json: [pattern] };
  };
  const asked = {
    kind: 'comparison',
    subject: subjectSlot.print(filled(subject, context.lookup)),
    operator,
    operand: value && operandOf(value),
  } as const;
  const { browsing } = context.attempt.last;
  const awaitsPage = source === 'response' && browsing !== undefined && !browsing.pinned;
  const inBrowser = source === 'page' || (source === 'cookies' && context.attempt.actor.session !== undefined);
  return {
    observe: async () => {
      const claim = { ...asked, reading: await read(context, subject) };
      // The time of an answer that was cut short can show that it is slow, and not that it is quick.
      const incomplete = subject.kind === 'response-time' && !/at least|over/.test(operator) && claim.reading.note;
      return incomplete && judgeClaim(claim).outcome === 'held'
        ? { ...claim, reading: { ...claim.reading, incomplete } }
        : claim;
    },
    live: subject.kind !== 'lighthouse' && (inBrowser || awaitsPage || source === 'query'),
    // A time that has been measured does not get better.
    final: (claim) =>
      type === 'ms' && /at most|under/.test(operator) && claim.kind === 'comparison' && claim.reading.values.length > 0,
  };
}

function watchFor(context: StepContext, expectation: Expectation): Watch {
  switch (expectation.kind) {
    case 'expect':
      return watchSubject(context, expectation.subject, expectation.comparison);
    case 'state': {
      const locator = describeLocator(expectation.target, 'see', context.lookup);
      const asked = { kind: 'state', subject: locator.description, state: expectation.state } as const;
      return { live: true, observe: async () => ({ ...asked, elements: await context.attempt.page.find(locator) }) };
    }
    case 'no-email': {
      const throughoutMs = Math.max(context.step.throughout ?? 0, context.step.within ?? 0) || context.timeoutMs;
      const observe = () => checkNoEmail(context, context.text(expectation.address), formatDuration(throughoutMs));
      return { live: true, final: () => true, throughoutMs, observe };
    }
    case 'email-links':
      return { live: false, observe: () => checkEmailLinks(context) };
    case 'secure-headers':
      return { live: false, observe: () => checkHeaders(context) };
    default: {
      const { kind } = expectation;
      const final = () => ['console', 'requests', 'images', 'secure-cookies'].includes(kind);
      return { live: kind !== 'links', costly: true, final, observe: () => checkPage(context, expectation) };
    }
  }
}

function conclude(context: StepContext, { outcome, code = 'mismatch', expected, actual }: Judgement): void {
  Object.assign(context, { expected, actual });
  if (outcome === 'failed') throw new ActionError(code, actual);
  if (outcome === 'undecided')
    throw new BlockedError('undecided', `"${expected}" could not be checked: ${actual}.`, { place: context.place });
}

export async function expect(context: StepContext, expectation: Expectation): Promise<void> {
  context.expected = context.step.text;
  conclude(context, await settle(context, watchFor(context, expectation)));
}

/** Waits for the subject to be there, and to match the pattern if there is one. */
export async function save(context: StepContext, subject: Subject, variable: string, pattern?: Text): Promise<void> {
  const watch = watchSubject(
    context,
    subject,
    pattern ? { operator: 'matches', value: pattern } : { operator: 'exists' },
  );
  conclude(context, await settle(context, watch));
  const { claim } = context;
  if (claim?.kind !== 'comparison') return;
  const { values, type } = claim.reading;
  const whole = values.length === 1 ? (values[0] ?? null) : values;
  const match = claim.operand && matchPattern(claim.operand.text, asText(values[0] ?? ''));
  const json = match ? (match[1] ?? match[0] ?? '') : whole;
  context.attempt.variables.set(variable, { json, typed: !match && (type === 'json' || typeof json !== 'string') });
  context.actual = `${variable} = ${JSON.stringify(json)}`;
}
