/** Adds to a failure on a page what a person would look for next: what is there, and what went wrong just before. */

import { pageErrors } from '../audits/console.ts';
import { outcomeOf } from '../audits/requests.ts';
import { ActionError } from '../core/errors.ts';
import { isAppCall, pathOf } from '../core/page.ts';
import { editDistance } from '../core/text/suggestion.ts';
import { asRead, listOf } from '../core/text/wording.ts';
import { subjectOf, targetOf, traitsOf } from '../steps/forms.ts';
import { describeLocator } from '../steps/locator.ts';
import { printStep } from '../steps/print.ts';
import type { Target } from '../steps/step.ts';
import { printTarget } from '../steps/target.ts';
import type { BrowserSession } from './browser/session.ts';
import type { Tab } from './browser/tab.ts';
import { targetsOn } from './browser/targets/page-targets.ts';
import type { StepContext } from './step-context.ts';
import type { StepOutcome } from './step-outcome.ts';

const most = { suggestions: 3, tried: 8, treeLines: 200 };
const leastLikeness = 0.5;

export const treeAtFailure = 'The accessibility tree at the failure';

const wordsIn = (name: string): string[] => name.match(/[\p{L}\p{N}]+/gu) ?? [];

/** From 0 to 1. */
function likeness(wanted: string, name: string): number {
  const [a = '', b = ''] = [wanted, name].map((text) => asRead(text).toLowerCase().slice(0, 100));
  if (a === '' || b === '') return 0;
  const [own, others] = [wordsIn(a), wordsIn(b)];
  const shared = own.filter((word) => others.includes(word)).length;
  const isPart = shared > 0 && (shared === own.length || shared === others.length);
  const byWords = isPart
    ? 0.7 + (0.2 * shared) / Math.max(own.length, others.length)
    : shared / Math.max(own.length, others.length, 1);
  const bySpelling = 1 - editDistance(a, b) / Math.max(a.length, b.length);
  return Math.max(byWords, bySpelling >= 0.6 ? bySpelling : 0, a.length > 3 && b.includes(a) ? 0.6 : 0);
}

const isField = (target: Target) =>
  target.by === 'field' || (target.by === 'role' && /box|radio|switch|slider/.test(target.role));
const kindOf = (target: Target) => (target.by === 'role' ? target.role : target.by);

async function nearestSteps(
  context: StepContext,
  tab: Tab,
  target: Target,
  shown: Target[],
): Promise<string | undefined> {
  const { step, lookup } = context;
  const wanted = target.value && target.by !== 'css' ? context.text(target.value) : '';
  const usable = shown.filter((one) => !traitsOf(step.instruction).enters || isField(one) || one.by === 'testid');
  const alike = usable
    .map((one) => ({
      one,
      score: likeness(wanted, one.value?.template ?? '') + (kindOf(one) === kindOf(target) ? 0.05 : 0),
    }))
    .filter(({ score }) => score >= leastLikeness)
    .sort((a, b) => b.score - a.score);
  const steps: string[] = [];
  for (const { one } of alike.slice(0, most.tried)) {
    const isOnShow =
      steps.length < most.suggestions && (await tab.find(describeLocator(one, 'see', lookup))).length > 0;
    const instruction = JSON.parse(JSON.stringify(step.instruction, (_, part) => (part === target ? one : part)));
    if (isOnShow) steps.push(printStep({ instruction, proves: [] }));
  }
  if (steps.length > 0) return `Nearest on the page: ${steps.join('; or ')}`;
  const ofKind = usable.filter(
    (one) =>
      one.value &&
      (kindOf(one) === kindOf(target) || (target.by === 'name' && one.by !== 'text' && one.by !== 'testid')),
  );
  return ofKind.length > 0 && target.by !== 'text' ? `The page has ${listOf(ofKind.map(printTarget), 5)}` : undefined;
}

/** The latest of each since the page loaded. */
function troubleBefore({ surroundings }: StepContext, { traffic }: BrowserSession, tab: Tab): string[] {
  const loadedAt = Math.max(
    0,
    traffic.network.findLastIndex(({ topLevel }) => topLevel),
  );
  const failed = traffic.network.slice(loadedAt).findLast((entry) => {
    const { status = 0, failure = 'ERR_ABORTED', topLevel, type } = entry;
    return (isAppCall(entry) || topLevel || type === 'script') && (status >= 400 || !failure.includes('ERR_ABORTED'));
  });
  const error = pageErrors(traffic.console).findLast(({ page }) => page === tab.url);
  const headline = error && surroundings.redactor.excerpt(error.text.split('\n')[0] ?? '', 150);
  return [
    ...(failed ? [`Before it, ${failed.method} ${pathOf(failed.url).split('?')[0]} got ${outcomeOf(failed)}`] : []),
    ...(headline ? [`The console has: ${headline}`] : []),
  ];
}

export async function withWhatIsThere(
  context: StepContext,
  outcome: StepOutcome,
  error: ActionError,
): Promise<StepOutcome> {
  const { state, step, lookup } = context;
  const { browser } = state.actor;
  const tab = browser?.page;
  const target = targetOf(step.instruction);
  if (!browser || !tab || browser.hung || browser.dead) return outcome;
  const tree = await tab.outline();
  const lines = tree.split('\n');
  const use = traitsOf(step.instruction).enters ? 'enter' : subjectOf(step.instruction) ? 'read' : 'see';
  const isMissing =
    target && error.code === 'no-match' && (await tab.find(describeLocator(target, use, lookup))).length === 0;
  const nearest = isMissing ? await nearestSteps(context, tab, target, await targetsOn(tab, tree)) : undefined;
  const hints = [...(nearest ? [nearest] : []), ...(target ? troubleBefore(context, browser, tab) : [])];
  const kept =
    lines.length > most.treeLines
      ? [...lines.slice(0, most.treeLines), `… and ${lines.length - most.treeLines} more lines`]
      : lines;
  return {
    ...outcome,
    error: new ActionError(error.code, [error.message, ...hints].join('. ')),
    exhibits: [...(outcome.exhibits ?? []), { kind: 'measurements', title: treeAtFailure, lines: kept }],
  };
}
