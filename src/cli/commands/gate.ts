import { loadConfig } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { inert } from '../../core/text/wording.ts';
import { gateAnswer, readMemory } from '../../flows/shared/read-memory.ts';
import { commitOf, revisionOf } from '../../git/git.ts';
import type { State } from '../../memory/state.ts';
import { print, printJson } from '../output.ts';

interface Flags {
  config?: string;
  json?: boolean;
  state: string;
  failOn?: string;
  maxAge?: number;
  commit?: string;
}

export async function gateCommand(flags: Flags): Promise<number> {
  const config = loadConfig(flags.config);
  const state = await readMemory(flags.state, config);
  const question = { maxAgeMs: flags.maxAge, failOnRisks: flags.failOn === 'risks' };
  const answer =
    'status' in state ? state : gateAnswer(state, config, { ...question, commit: wanted(flags, config.root, state) });
  const about = 'run' in answer ? `: run ${answer.run}, at ${answer.at}` : '';
  const unsigned = 'run' in answer && answer.signature === 'not-checked';
  const notes = [
    ...answer.reasons,
    ...(unsigned ? ['Its signature was not checked: PROOFGATE_STATE_KEY is not set.'] : []),
  ];
  print(flags.json ? process.stderr : process.stdout, [
    answer.status.toUpperCase() + about,
    ...notes.map((note) => inert(`  ${note}`)),
  ]);
  if (flags.json) printJson(answer);
  return answer.exitCode;
}

function wanted({ commit: ref, state }: Flags, folder: string, { history }: State): string | undefined {
  if (ref === 'any') return undefined;
  if (ref === undefined) return history.at(-1)?.commit ? revisionOf(folder, state) : undefined;
  const commit = commitOf(folder, ref) ?? /^[0-9a-f]{7,64}$/.exec(ref)?.[0];
  if (!commit)
    throw InputError.at({}, `--commit names "${ref}", which is no commit here. Give a hash, a branch or "any".`);
  return commit;
}
