import path from 'node:path';
import { loadConfig } from '../../config/load.ts';
import { exitCode } from '../../core/exit-code.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { count, inert } from '../../core/text/wording.ts';
import { green, lockOf, type Ruling, red, standingRefusal } from '../../flows/contract/contract.ts';
import { Contracts } from '../../flows/contract/contract-files.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

const codes = { accepted: exitCode.ok, refused: exitCode.fail, blocked: exitCode.blocked };

export async function contractCommand(action: string, spec: string, flags: { config?: string; json?: boolean }) {
  const contracts = new Contracts(loadConfig(flags.config));
  const file = path.resolve(spec);
  const options = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) };
  const ruling =
    action === 'red' || action === 'green'
      ? await { red, green }[action](contracts, file, options)
      : manage(contracts, action, file);
  const { outcome, status, reasons, details, proof } = ruling;
  const lines = [
    ...details.flatMap((detail) => [detail, '']),
    (outcome === 'accepted' ? status : outcome).toUpperCase(),
    ...reasons.map((reason) => `  ${reason}`),
  ];
  print(flags.json ? process.stderr : process.stdout, [...lines, ...(proof ? [`Proof: ${proof}`] : [])].map(inert));
  if (flags.json) printJson(ruling);
  return codes[outcome];
}

function manage(contracts: Contracts, action: string, file: string): Ruling {
  const { locks, tree } = contracts;
  if (action === 'close') locks.remove(tree.nameOf(file));
  if (action === 'reopen') locks.save({ ...lockOf(contracts, file), attempts: [] });
  const lock = locks.of(tree.nameOf(file));
  const status = contracts.statusOf(lock);
  const shown = displayPath(file);
  if (lock && (status === 'changed' || status === 'escalated'))
    return { ...standingRefusal(contracts, lock, shown), outcome: 'accepted' };
  const reason = !lock
    ? `It has no lock. Run "proofgate contract red ${shown}" before the work.`
    : status === 'green'
      ? `It has held since ${lock.green?.at}.`
      : `It was locked at ${lock.at}, and has ${count(lock.maxAttempts - lock.attempts.length, 'repair attempt')} left.`;
  return { outcome: 'accepted', status, reasons: [reason], details: [] };
}
