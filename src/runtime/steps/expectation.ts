import type { Operand } from '../../core/claim.ts';
import type { Alternative, Expectation } from '../../steps/forms/expectation.ts';
import { describeLocator, filled } from '../../steps/locator.ts';
import type { Comparison, Subject, Text } from '../../steps/step.ts';
import { subjectForm, subject as subjectSlot } from '../../steps/subjects.ts';
import { fillOperand, fillPattern, fillText } from '../../steps/template.ts';
import { judgeClaim } from '../claim.ts';
import { checkLinks } from '../http/links.ts';
import { underAppFolder } from '../http/request.ts';
import { watchNever } from '../never.ts';
import * as checks from '../page-checks.ts';
import { callsSinceActivation, needed, read } from '../readings.ts';
import type { Look, Watch } from '../settle.ts';
import { settle } from '../settle.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers } from '../step-outcome.ts';
import { lookForEmail, recipientOf } from './mail.ts';

/** A check of the whole page that may come to hold, as when a style is still loading. */
const mayMend = (look: Watch['look']): Watch => ({ live: true, costly: true, look });

/** One whose offences stay, once they have happened. */
const cannotMend = (look: Watch['look']): Watch => ({ live: true, costly: true, isFinal: () => true, look });

type Watcher<Step> = (step: Step, context: StepContext) => Watch;

const watchers: { [Kind in Alternative['kind']]: Watcher<Alternative & { kind: Kind }> } = {
  expect: ({ subject, comparison }, context) => watchSubject(context, subject, comparison),
  state: ({ target, state }, context) => {
    const locator = { ...describeLocator(target, 'see', context.lookup), staysPut: state === 'in view' };
    const look = async (): Promise<Look> => {
      const elements = await context.state.screen.find(locator);
      return { claim: { kind: 'state', subject: locator.description, state, elements } };
    };
    return { live: true, look };
  },
  position: (step, context) => ({ live: true, look: () => checks.position(context, step) }),
  'tap-targets': ({ pixels, target }, context) => mayMend(() => checks.tapTargets(context, pixels, target)),
  accessibility: (_, context) => mayMend(() => checks.accessibility(context)),
  overflow: (_, context) => mayMend(() => checks.overflow(context)),
  clipped: (_, context) => mayMend(() => checks.clippedContent(context)),
  'layout-shift': (_, context) => cannotMend(() => checks.layoutShift(context)),
  console: (_, context) => cannotMend(() => checks.consoleErrors(context)),
  requests: (_, context) => cannotMend(() => checks.failedRequests(context)),
  images: (_, context) => cannotMend(() => checks.brokenImages(context)),
  'secure-cookies': (_, context) => cannotMend(() => checks.secureCookies(context)),
  'secure-headers': (_, context) => ({ live: false, look: () => checks.secureHeaders(context) }),
};

const watchOf: Watcher<Alternative> = (step, context) => (watchers[step.kind] as Watcher<Alternative>)(step, context);
const settleOne = async (step: Alternative, context: StepContext) => settle(context, watchOf(step, context));

export const expectationSteps: Performers<Expectation> = {
  ...(Object.fromEntries(Object.keys(watchers).map((kind) => [kind, settleOne])) as unknown as Performers<Alternative>),
  either: async ({ alternatives }, context) =>
    settle(context, watchEither(alternatives.map((one) => watchOf(one, context)))),
  never: async ({ target }, context) => settle(context, watchNever(context, target)),
  'no-email': async ({ address }, context) => {
    const { within = 0, throughout = 0 } = context.step;
    const throughoutMs = Math.max(throughout, within) || context.timeoutMs;
    const look = () => lookForEmail(context, recipientOf(context, address), throughoutMs);
    const outcome = await settle(context, { live: true, isFinal: () => true, throughoutMs, look });
    return { ...outcome, error: outcome.error ?? context.state.mail.turnedAway() };
  },
  links: (_, context) => {
    const look = async () => checkLinks(context, await context.state.page.links(), false);
    return settle(context, { live: false, costly: true, look });
  },
  'email-links': async (_, context) => {
    const links = needed(context.state.last.mail, 'email').observation.links.map((url) => ({ url }));
    return settle(context, { live: false, look: () => checkLinks(context, links, true) });
  },
};

function watchEither(sides: Watch[]): Watch {
  return {
    live: sides.some(({ live }) => live),
    costly: sides.some(({ costly }) => costly),
    mayBeStale: () => sides.some((side) => side.mayBeStale?.()),
    look: async () => {
      const looks: Look[] = [];
      for (const side of sides) looks.push(await side.look());
      return {
        claim: { kind: 'either', claims: looks.map(({ claim }) => claim) },
        exhibits: looks.find(({ exhibits }) => exhibits?.length)?.exhibits,
        inBrowser: looks.some(({ inBrowser }) => inBrowser),
        ofStub: looks.some(({ ofStub }) => ofStub),
      };
    },
  };
}

export function watchSubject(context: StepContext, subject: Subject, { operator, value }: Comparison): Watch {
  const { state, lookup } = context;
  const { source, type } = subjectForm(subject);
  const operandOf = (text: Text): Operand => {
    if (type === 'url' && /^is( not)?$/.test(operator)) {
      const address = underAppFolder(context.surroundings.app.url, fillText(text.template, lookup));
      return { text: address, json: [address] };
    }
    if (operator !== 'matches') return fillOperand(text, lookup);
    const pattern = fillPattern(text.template, lookup);
    return { text: pattern, json: [pattern] };
  };
  const asked = {
    kind: 'comparison',
    subject: subjectSlot.print(filled(subject, lookup)),
    operator,
    operand: value && operandOf(value),
  } as const;
  const { browsing } = state.last;
  const awaitsPage = source === 'response' && browsing !== undefined && !browsing.pinned;
  const inBrowser = source === 'page' || (source === 'cookies' && state.actor.browser !== undefined);
  return {
    look: async () => {
      const { reading, ...seen } = await read(context, subject);
      const claim = { ...asked, reading };
      // The time of an answer that was cut short can show that it is slow, and not that it is quick.
      const incomplete = subject.kind === 'response-time' && !/at least|over/.test(operator) && reading.note;
      const isUnproven = incomplete && judgeClaim(claim).outcome === 'held';
      return { ...seen, claim: isUnproven ? { ...claim, reading: { ...reading, incomplete } } : claim };
    },
    live: subject.kind !== 'lighthouse' && (inBrowser || awaitsPage || source === 'query'),
    mayBeStale: () => source === 'response' && callsSinceActivation(state) !== undefined,
    // A time that has been measured does not get better.
    isFinal: (claim) =>
      type === 'ms' && /at most|under/.test(operator) && claim.kind === 'comparison' && claim.reading.values.length > 0,
  };
}
