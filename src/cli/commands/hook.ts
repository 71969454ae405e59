/** Speaks Claude Code's hook protocol: JSON on standard input, and exit code 2 with the reason on standard error. */

import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { loadConfig } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { builtFile } from '../../core/package-files.ts';
import { inert } from '../../core/text/wording.ts';
import { Contracts } from '../../flows/contract/contract-files.ts';
import { installHooks } from '../../flows/contract/hook-settings.ts';
import { commandRefusal, editRefusal, stopRefusal } from '../../flows/contract/hooks.ts';
import { topOf } from '../../git/git.ts';
import { print, printJson } from '../output.ts';

const optional = z.string().optional();
const eventShape = z.object({
  cwd: optional,
  stop_hook_active: z.boolean().optional(),
  tool_name: optional,
  tool_input: z.object({ file_path: optional, notebook_path: optional, command: optional }).default({}),
});

/** After this many refusals in a row the agent is going round in circles. */
const maxStopRefusals = 5;

async function readEvent(): Promise<z.output<typeof eventShape>> {
  // A harness that sends nothing may still leave the pipe open.
  const silence = setTimeout(() => process.stdin.bytesRead || process.stdin.push(null), 2000);
  const sent = process.stdin.isTTY ? '' : await text(process.stdin);
  clearTimeout(silence);
  try {
    return eventShape.parse(JSON.parse(sent.trim() || '{}'));
  } catch {
    throw InputError.at(
      {},
      "Standard input is not a hook's JSON. Other harnesses name the files: proofgate hook edit FILE.",
    );
  }
}

/** A hook runs wherever the agent last changed folder to. */
function contractsFor(named: string | undefined): Contracts {
  if (named !== undefined || fs.existsSync('proofgate.yml')) return new Contracts(loadConfig(named));
  process.chdir(process.env.CLAUDE_PROJECT_DIR || topOf('.') || '.');
  return new Contracts(loadConfig());
}

export async function hookCommand(name: string, files: string[], flags: { config?: string; json?: boolean }) {
  const answer = (refusal: string | undefined) => {
    if (refusal) print(process.stderr, [inert(refusal)]);
    if (flags.json) printJson({ allowed: !refusal, refusal: refusal ?? null });
    return refusal ? 2 : 0;
  };
  if (name === 'install') {
    const file = installHooks(loadConfig(flags.config), builtFile('cli.js'));
    if (flags.json) printJson({ file });
    else print(process.stdout, [`The hooks are in ${file}. Commit it, or add it to .gitignore.`]);
    return 0;
  }
  const event = files.length ? eventShape.parse({}) : await readEvent();
  if (name === 'edit') {
    const { file_path: file, notebook_path: notebook, command } = event.tool_input;
    if (command !== undefined) return answer(commandRefusal(command));
    if (/^(Read|Glob|Grep|LS)$/.test(event.tool_name ?? '')) return answer(undefined);
    const edited = [...files, ...[file, notebook].filter((one) => one !== undefined)].map((one) =>
      path.resolve(event.cwd ?? '.', one),
    );
    if (!edited.length) throw InputError.at({}, 'No file was named. Run "proofgate hook edit FILE".');
    const contracts = contractsFor(flags.config);
    return answer(edited.map((one) => editRefusal(contracts, one)).find(Boolean));
  }

  const contracts = contractsFor(flags.config);
  const refusal = stopRefusal(contracts);
  if (!refusal) return answer(undefined);
  const counter = path.join(contracts.store, 'stop-refusals');
  const earlier = event.stop_hook_active && fs.existsSync(counter) ? Number(fs.readFileSync(counter, 'utf8')) : 0;
  if (event.stop_hook_active && (refusal.needsPerson || earlier >= maxStopRefusals)) {
    // This ends the turn and shows the person that the work is not done, where one more refusal would loop.
    printJson({ continue: false, stopReason: refusal.reason });
    return 0;
  }
  fs.mkdirSync(contracts.store, { recursive: true });
  fs.writeFileSync(counter, String(earlier + 1));
  return answer(refusal.reason);
}
