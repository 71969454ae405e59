/** Notes how a test could do a browser step plainly. Nothing here may change how the step ends. */
import { oneLine } from '../core/wording.ts';
import { describeLocator, filled, type Use } from '../steps/locator.ts';
import type { Target } from '../steps/step.ts';
import type { StepContext } from './step-context.ts';

export async function noteTarget(context: StepContext, target: Target, use: Use): Promise<void> {
  const { attempt, lookup, claim, rehearsed } = context;
  if (!rehearsed) return;
  const seen = await attempt.page
    .plainly?.(describeLocator(target, use, lookup), filled(target, lookup))
    .catch(() => {});
  if (!seen) return;
  rehearsed.locator = seen.locator;
  if (claim?.kind !== 'comparison') return;
  const [text, wanted] = [oneLine(seen.text), oneLine(claim.operand?.text ?? '')];
  rehearsed.plainText = claim.operator === 'is' ? text === wanted : text.includes(wanted);
  rehearsed.plainValue = seen.isField;
}

/** After an expectation or a `Save` has held. */
export async function noteSubject(context: StepContext): Promise<void> {
  const { instruction } = context.step;
  if (instruction.kind === 'state') await noteTarget(context, instruction.target, 'see');
  if ((instruction.kind === 'expect' || instruction.kind === 'save') && 'target' in instruction.subject)
    await noteTarget(context, instruction.subject.target, 'read');
}
