/** What the command and the action print of a triage. */

import type { Usage } from '../core/result.ts';
import type { TriageOutcome } from '../judge/triage/decision.ts';
import { usageLine } from './model-work.ts';

export interface TriageResult extends TriageOutcome {
  /** In markdown: the comment, or why the issue was left as it is. */
  said: string;
  warnings: string[];
  usage: Usage;
}

export function triageOutputs({ kind, inScope, duplicateOf, validate }: TriageOutcome) {
  return { kind, 'in-scope': inScope, 'duplicate-of': duplicateOf, validate };
}

export function triageLines(result: TriageResult): string[] {
  const outputs = Object.entries(triageOutputs(result)).map(([name, value]) => `${name}: ${value ?? 'none'}`);
  const said = result.said.replace(/<\/?sub>/g, '').split('\n');
  return [...said, outputs.join(', '), usageLine(result)].filter(Boolean);
}
