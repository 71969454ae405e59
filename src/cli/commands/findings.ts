import { loadConfig } from '../../config/load.ts';
import { exitCode } from '../../core/exit-code.ts';
import { count, inert, oneLine } from '../../core/text/wording.ts';
import { readMemory } from '../../flows/shared/read-memory.ts';
import { type FindingFilter, listFindings } from '../../memory/queries.ts';
import { print, printJson } from '../output.ts';

export async function findingsCommand(flags: FindingFilter & { config?: string; json?: boolean; state: string }) {
  const state = await readMemory(flags.state, loadConfig(flags.config));
  if ('status' in state) {
    print(process.stderr, state.reasons.map(inert));
    if (flags.json) printJson({ ...state, error: state.reasons[0] });
    return state.exitCode;
  }
  const findings = listFindings(state, flags, new Date().toISOString());
  const lines = findings.flatMap(({ id, status, delta, severity, message, ageDays, gating, reason }) => [
    `${status === 'accepted' ? 'ACCEPTED' : (delta ?? 'BASELINE')} ${severity}: ${oneLine(message)}`,
    `  ${[id, count(ageDays, 'day'), status === 'open' && gating && 'fails the gate', reason].filter(Boolean).join(', ')}`,
  ]);
  if (flags.json) printJson({ findings });
  else print(process.stdout, [...lines.map(inert), count(findings.length, 'finding')]);
  return exitCode.ok;
}
