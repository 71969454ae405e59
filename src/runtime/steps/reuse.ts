import { BlockedError } from '../../core/errors.ts';
import { asText, jsonText } from '../../core/json.ts';
import { matchPattern } from '../../core/text/pattern-match.ts';
import type { ReuseStep } from '../../steps/forms/reuse.ts';
import { targetOf } from '../../steps/forms.ts';
import { calculate, FormulaError } from '../../steps/formula.ts';
import type { Comparison } from '../../steps/step.ts';
import { fillValue } from '../../steps/template.ts';
import { settle } from '../settle.ts';
import type { Performers } from '../step-outcome.ts';
import { watchSubject } from './expectation.ts';

export const reuseSteps: Performers<Exclude<ReuseStep, { kind: 'follow' }>> = {
  set: async ({ variable, value }, { state, lookup }) => {
    const filled = fillValue(value.template, lookup);
    state.variables.set(variable, filled);
    return { actual: `${variable} = ${asText(filled.json)}` };
  },
  calculate: async ({ variable, value }, { state, lookup, place }) => {
    try {
      const result = calculate(value.template, lookup);
      state.variables.set(variable, { json: result, typed: false });
      return { actual: `${variable} = ${result}` };
    } catch (error) {
      throw error instanceof FormulaError ? new BlockedError('step-mistake', `${error.message}.`, { place }) : error;
    }
  },
  /** Waits for the subject to be there, and to match the pattern if there is one. */
  save: async ({ subject, pattern, variable }, context) => {
    const comparison: Comparison = pattern ? { operator: 'matches', value: pattern } : { operator: 'exists' };
    if (targetOf(context.step.instruction)) await context.state.actor.browser?.page?.call('awaitFadeIns');
    const outcome = await settle(context, watchSubject(context, subject, comparison));
    const { claim, error } = outcome;
    if (error || claim?.kind !== 'comparison') return outcome;
    const { values, type } = claim.reading;
    const whole = values.length === 1 ? (values[0] ?? null) : values;
    const match = claim.operand && matchPattern(claim.operand.text, asText(values[0] ?? ''));
    const json = match ? (match[1] ?? match[0] ?? '') : whole;
    context.state.variables.set(variable, { json, typed: !match && (type === 'json' || typeof json !== 'string') });
    return { ...outcome, actual: `${variable} = ${jsonText(json)}` };
  },
};
