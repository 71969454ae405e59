import vm from 'node:vm';
import type { Claim } from '../claim.ts';
import { BlockedError, codeOf } from '../errors.ts';
import { formatDuration } from './duration.ts';

const script = new vm.Script('work()');
let context: vm.Context | undefined;

/** A regular expression as a spec writes it: `\d+`, or `(?i)done` to ignore case. Throws a SyntaxError. */
export function compilePattern(source: string): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}

/**
 * Does work that a user's pattern drives with a time limit, which only a script has: one that backtracks would
 * otherwise hang the run. Many matches inside it share the limit. `moreMs` allows for a large input.
 */
export function inPatternTime<T>(pattern: string, work: () => T, moreMs = 0): T {
  context ??= vm.createContext({});
  if (context.work) return work();
  const timeout = 2000 + Math.floor(moreMs);
  context.work = work;
  try {
    return script.runInContext(context, { timeout });
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const took = `The pattern ${pattern} took over ${formatDuration(timeout)}`;
    throw new BlockedError('limit', `${took}. Rewrite it without nested repetition.`);
  } finally {
    context.work = undefined;
  }
}

export function matchPattern(source: string, text: string): string[] | undefined {
  return inPatternTime(source, () => compilePattern(source).exec(text) ?? undefined);
}

/** Judges a claim so that its pattern has one limit for all the values that it is tried on. */
export function inClaimTime<T>(claim: Claim, judge: (claim: Claim) => T): T {
  // Each match inside an `either` has the limit of its own.
  if (claim.kind !== 'comparison' || claim.operator !== 'matches') return judge(claim);
  return inPatternTime(claim.operand?.text ?? '', () => judge(claim), claim.reading.values.length / 10);
}

/** In the pattern, `*` stands for any text. */
export function fitsWildcards(pattern: string, text: string): boolean {
  return new RegExp(`^${pattern.split('*').map(RegExp.escape).join('.*')}$`).test(text);
}
