/** A page has parts that no locator reaches. Finding nothing says nothing about those. */

import { asRead } from '../core/text/wording.ts';
import { alternativesOf, targetOf } from '../steps/forms.ts';
import { describeLocator } from '../steps/locator.ts';
import { textOutOfReach, whyUnsearched } from './browser/gestures/out-of-reach.ts';
import { isAbsence, judgeClaim, judgeEither } from './claim.ts';
import type { JudgedLook } from './settle.ts';
import type { StepContext } from './step-context.ts';

export async function withUnsearchedParts(
  context: StepContext,
  look: JudgedLook,
  instruction = context.step.instruction,
): Promise<JudgedLook> {
  const { state, lookup } = context;
  const { claim, outcome, code } = look;
  if (claim.kind === 'either') {
    const written = alternativesOf(instruction);
    const sides: JudgedLook[] = [];
    for (const [index, side] of claim.claims.entries())
      sides.push(await withUnsearchedParts(context, { claim: side, ...judgeClaim(side) }, written[index]));
    return sides.some((side) => side.outcome === 'undecided') ? { ...look, ...judgeEither(sides) } : look;
  }
  const target = targetOf(instruction);
  const tab = state.device ? undefined : state.actor.browser?.page;
  if (!target || !tab || claim.kind === 'offences' || outcome === 'undecided') return look;
  const locator = describeLocator(target, claim.kind === 'state' ? 'see' : 'read', lookup);
  const undecided = (actual: string | undefined): JudgedLook =>
    actual ? { ...look, outcome: 'undecided', actual } : look;

  const values = claim.kind === 'state' ? claim.elements : claim.reading.values;
  const foundNothing =
    values.length === 0 || (claim.kind === 'comparison' && claim.reading.type === 'count' && values[0] === 0);
  if (foundNothing && (outcome === 'held' ? isAbsence(claim) : code !== 'covered'))
    return undecided(await whyUnsearched(tab, locator, { needsFrame: outcome === 'held' }));

  const deniesWords =
    claim.kind === 'comparison' && claim.reading.type === 'wrapped-text' && claim.operator === 'does not contain';
  if (!deniesWords || outcome !== 'held') return look;
  const isThere = (await textOutOfReach(tab, locator)).includes(asRead(claim.operand?.text ?? ''));
  return undecided(isThere ? 'those words show in a frame or a closed shadow root inside it' : undefined);
}
