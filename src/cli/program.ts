import fs from 'node:fs';
import path from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { BlockedError, InputError, messageOf, type Problem } from '../core/errors.ts';
import { exitCode } from '../core/exit-code.ts';
import { inert } from '../core/wording.ts';
import { problemLine } from '../report/console.ts';
import { print, printJson } from './output.ts';

function version(): string {
  return JSON.parse(fs.readFileSync(path.join(import.meta.dirname, '..', 'package.json'), 'utf8')).version;
}

function variable(pair: string, others: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as name=value.');
  return { ...others, [name]: value };
}

function workers(text: string): number {
  if (!/^[1-9]\d?$/.test(text) || Number(text) > 64)
    throw new InvalidArgumentError('Give a whole number from 1 to 64.');
  return Number(text);
}

function issueNumber(text: string): number {
  if (!/^#?[1-9]\d{0,9}$/.test(text)) throw new InvalidArgumentError('Give the number of an issue.');
  return Number(text.replace('#', ''));
}

/** Flags that a later version gives a meaning. To ignore one would be to check less than was asked. */
const unsupported = ['--state <dir>', '--base <ref>', '--require-red', '--shard <i/n>'];

export async function main(args: string[]): Promise<number> {
  let code: number = exitCode.ok;
  const program = new Command('proofgate')
    .description('Runs a spec against the live app, and writes a proof.')
    .version(version())
    .exitOverride();
  const command = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option('--config <file>', 'the config (default: proofgate.yml)')
      .option('--json', 'print one JSON document, and progress on standard error');
  const variables = new Option('--var <name=value>', 'set a variable; may be repeated').argParser(variable);

  const running = (name: string, description: string, only: string) =>
    command(name, description)
      .argument('[specs...]', 'files, folders or globs (default: "specs" in the config)')
      .option('--url <url>', 'use an app that is already running')
      .option('--only <id>', `${only}; may be repeated`, (ids: string, others: string[] = []) => [
        ...others,
        ...ids.split(','),
      ])
      .addOption(variables)
      .option('--model <name>', 'the model that compiles prose');

  const verify = running('verify', 'boot the app, run the scenarios and write the proof', 'run only this scenario')
    .option('--out <dir>', 'where the proof goes (default: .proofgate/verification)')
    .option('--workers <n>', 'how many scenarios run at once', workers)
    .option('--review', 'have the model look over the screenshots')
    .action(async (specs, flags) => {
      code = await (await import('./verify.ts')).verifyCommand(specs, flags);
    });
  for (const flag of unsupported) {
    const option = new Option(flag).hideHelp();
    verify.addOption(option).on(`option:${option.name()}`, () => {
      throw InputError.at({}, `${option.long} is not available in this version of proofgate.`);
    });
  }
  running(
    'plan',
    'have the model compile prose into steps, and write the plan beside the spec',
    'compile this scenario afresh',
  ).action(async (specs, flags) => {
    code = await (await import('./plan.ts')).planCommand(specs, flags);
  });
  const onIssue = (name: string, description: string) =>
    command(name, description)
      .addOption(new Option('--issue <n>', 'an issue on GitHub').argParser(issueNumber).conflicts('file'))
      .option('--file <issue.md>', 'an issue in a file, with its title on the first line; nothing is posted')
      .option('--repo <owner/name>', 'the repository of --issue (default: the remote "origin")')
      .option('--dry-run', 'read from GitHub, and change nothing there')
      .option('--model <name>', 'the model to use');
  onIssue('triage', 'sort an issue: its kind, whether it is in scope, and whether it is a duplicate').action(
    async (flags) => {
      code = await (await import('./triage.ts')).triageCommand(flags);
    },
  );
  onIssue('validate', 'confirm a reported bug with a generated test that fails on a live build')
    .option('--url <url>', 'use an app that is already running')
    .option('--out <dir>', 'where the evidence goes (default: .proofgate/validation)')
    .action(async (flags) => {
      code = await (await import('./validate.ts')).validateCommand(flags);
    });
  command('lint', 'read specs without running them: what they require, what runs and what is prose')
    .argument('[specs...]', 'files, folders or globs (default: "specs" in the config)')
    .addOption(variables)
    .action(async (specs, flags) => {
      code = (await import('./lint.ts')).lintCommand(specs, flags);
    });
  command('check-proof', "check a proof's hashes and judge its evidence again, offline")
    .argument('<dir>', 'the proof folder')
    .action(async (folder, flags) => {
      code = (await import('./check-proof.ts')).checkProofCommand(folder, flags);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    return report(error, args.includes('--json'));
  }
}

function report(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return exitCode.ok;
  const problems: Problem[] =
    error instanceof InputError ? error.problems : [{ severity: 'error', message: messageOf(error) }];
  if (json) printJson({ error: messageOf(error), problems });
  // Commander has printed its own message.
  if (error instanceof CommanderError) return exitCode.badInput;
  if (error instanceof InputError || error instanceof BlockedError) {
    print(process.stderr, problems.map(problemLine));
    return error instanceof InputError ? exitCode.badInput : exitCode.blocked;
  }
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  print(process.stderr, [
    'This is a bug in proofgate. Please report it with these lines:',
    ...trace.split('\n').map(inert),
  ]);
  return exitCode.bug;
}
