import fs from 'node:fs';
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { unlessMachineFault } from '../app/machine-fault.ts';
import { BlockedError, InputError, messageOf, type Problem } from '../core/errors.ts';
import { exitCode } from '../core/exit-code.ts';
import { deltas } from '../core/memory.ts';
import { packageFile } from '../core/package-files.ts';
import { severities } from '../core/result.ts';
import { parseDuration } from '../core/text/duration.ts';
import { inert } from '../core/text/wording.ts';
import { problemLine } from '../report/console.ts';
import { print, printJson } from './output.ts';

function version(): string {
  return JSON.parse(fs.readFileSync(packageFile('package.json'), 'utf8')).version;
}

function variable(pair: string, others: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as name=value.');
  return { ...others, [name]: value };
}

function ids(text: string, others: string[] = []): string[] {
  return [...others, ...text.split(',')];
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

function age(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError('Give a duration with its unit, such as 12h or 7d.');
  return ms;
}

function actionSource(text: string): string {
  if (!/^[\w.-]+\/[\w.-]+@[\w./+-]+$/.test(text)) throw new InvalidArgumentError('Write it as owner/repo@ref.');
  return text;
}

function owners(text: string, others: string[] = []): string[] {
  const names = text.trim().split(/[\s,]+/);
  if (!names.every((name) => /^(@[\w-]+(\/[\w.-]+)?|[\w.+-]+@[\w.-]+)$/.test(name)))
    throw new InvalidArgumentError('Write each as @user, @org/team or an email address.');
  return [...others, ...names];
}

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
      .option('--only <id>', `${only}; may be repeated`, ids)
      .addOption(variables)
      .option('--model <name>', 'the model that compiles prose');

  running('verify', 'boot the app, run the scenarios and write the proof', 'run only this scenario or suite')
    .option('--out <dir>', 'where the proof goes (default: .proofgate/verification)')
    .option('--workers <n>', 'how many scenarios run at once, or "auto"', (text) =>
      text === 'auto' ? text : workers(text),
    )
    .option('--state <dir>', 'compare the run with the memory in this folder, and record it there')
    .option('--no-record', 'read the memory as a pull request does, and leave it as it is')
    .option('--base <ref>', 'judge the change since this commit, by its policy')
    .option('--require-red', 'each new requirement must fail on the base')
    .option('--approve <digest>', 'accept what the change weakens')
    .option('--explain', 'with --base: search for the commit and the lines behind each failure')
    .option('--shard <i/n>', 'run one of n parts, such as 2/4, for "merge" to join')
    .addOption(
      new Option('--commit-proof', 'commit the report and its evidence in docs/spec/<feature>/verification/').conflicts(
        ['quick', 'watch', 'shard'],
      ),
    )
    .option('--review', 'have the model look over the screenshots')
    .option('--quick', 'no retry, video, unasked pictures or audits; it is not recorded')
    .option('--watch', 'keep the app up, and run again what an edit touches')
    .option('--headed', 'show the browser')
    .option('--trace', "write a trace of each browser, for Playwright's viewer")
    .action(async (specs, flags) => {
      code = await (await import('./commands/verify.ts')).verifyCommand(specs, flags);
    });
  command('explain', 'find the first bad commit and the lines behind each failure, by experiment')
    .argument('[specs...]', 'files, folders or globs (default: "specs" in the config)')
    .requiredOption('--base <ref>', 'a commit that was good')
    .option('--only <id>', 'explain only this scenario, suite or finding; may be repeated', ids)
    .option('--out <dir>', 'also write a proof there')
    .addOption(variables)
    .action(async (specs, flags) => {
      code = await (await import('./commands/explain.ts')).explainCommand(specs, flags);
    });
  command('try', 'boot the app once, and run steps as they are typed or piped in')
    .option('--url <url>', 'use an app that is already running')
    .addOption(variables)
    .option('--from <start>', 'first run a journey, or a scenario up to a line such as spec.md:12')
    .option('--save <spec.md>', 'at the end, add the steps that held to this spec')
    .option('--title <title>', 'the title of that scenario')
    .option('--headed', 'show the browser')
    .addOption(
      new Option('--mcp', 'serve the session to an agent over standard input and output').conflicts([
        'from',
        'save',
        'json',
      ]),
    )
    .action(async (flags) => {
      code = await (await import('./commands/try.ts')).tryCommand(flags, version());
    });
  command('report', 'open the last report in a browser')
    .argument('[dir]', 'the proof folder (default: .proofgate/verification)')
    .option('--trace [file]', "open the last trace, or this one, in Playwright's viewer")
    .action(async (folder, flags) => {
      code = await (await import('./commands/report.ts')).reportCommand(folder, flags);
    });
  command('merge', 'join the proofs of shards into one, with one verdict')
    .argument('<dirs...>', 'the proof folder of each shard')
    .option('--out <dir>', 'where the proof goes (default: .proofgate/verification)')
    .option('--state <dir>', 'record the run in the memory in this folder')
    .option('--no-record', 'read the memory, and leave it as it is')
    .action(async (folders, flags) => {
      code = await (await import('./commands/merge.ts')).mergeCommand(folders, flags);
    });
  running(
    'plan',
    'have the model compile prose into steps, and write the plan beside the spec',
    'compile this scenario afresh',
  )
    .option('--compare', 'compile committed plans again and compare, writing nothing')
    .action(async (specs, flags) => {
      code = await (await import('./commands/plan.ts')).planCommand(specs, flags);
    });
  command('review', 'find contradictions and open cases in specs, before any code exists')
    .argument('[spec...]', 'files, folders or globs (default: "specs" in the config)')
    .option('--model <name>', 'the model to use')
    .action(async (specs, flags) => {
      code = await (await import('./commands/review.ts')).reviewCommand(specs, flags);
    });
  const onIssue = (name: string, description: string) =>
    command(name, description)
      .addOption(new Option('--issue <n>', 'an issue on GitHub').argParser(issueNumber).conflicts('file'))
      .option('--file <issue.md>', 'an issue in a file, with its title on the first line; nothing is posted')
      .option('--repo <owner/name>', 'the repository of --issue (default: the remote "origin")')
      .option('--dry-run', 'read from GitHub, and change nothing there')
      .option('--model <name>', 'the model to use');
  onIssue('triage', 'sort an issue: its kind, whether it is in scope, and whether it is a duplicate')
    .addOption(
      new Option(
        '--examples <file>',
        'with --file: labelled issues, from "gh issue list --json title,body,labels"',
      ).conflicts('issue'),
    )
    .action(async (flags) => {
      code = await (await import('./commands/triage.ts')).triageCommand(flags);
    });
  onIssue('validate', 'confirm a reported bug with a generated test that fails on a live build')
    .option('--url <url>', 'use an app that is already running')
    .option('--out <dir>', 'where the evidence goes (default: .proofgate/validation)')
    .option('--good <ref>', 'a commit without the bug, from which to search for its cause')
    .action(async (flags) => {
      code = await (await import('./commands/validate.ts')).validateCommand(flags);
    });
  command('discover', 'walk the journeys, explore inside them, and list the defects that replay')
    .argument('[journeys...]', 'names or files (default: every journey)')
    .option('--url <url>', 'use an app that is already running')
    .option('--out <dir>', 'where the evidence goes (default: .proofgate/discovery)')
    .option('--seed <seed>', 'chooses the variations, where not all fit')
    .option('--model <name>', 'the model that compiles prose and adds variations')
    .option('--file-issues', 'file the candidates on GitHub')
    .option('--repo <owner/name>', 'the repository to file them in (default: the remote "origin")')
    .action(async (journeys, flags) => {
      code = await (await import('./commands/discover.ts')).discoverCommand(journeys, flags);
    });
  command('lint', 'read specs without running them: what they require, what runs and what is prose')
    .argument('[specs...]', 'files, folders or globs (default: "specs" in the config)')
    .addOption(variables)
    .action(async (specs, flags) => {
      code = (await import('./commands/lint.ts')).lintCommand(specs, flags);
    });
  command('contract', 'red before green: lock an acceptance that fails, then show that the same one holds')
    .addArgument(new Argument('<action>').choices(['red', 'green', 'status', 'reopen', 'close']))
    .argument('[spec]', 'the contract', 'SPEC.md')
    .action(async (action, spec, flags) => {
      code = await (await import('./commands/contract.ts')).contractCommand(action, spec, flags);
    });
  command('hook', "hold a coding agent to the contract from its harness's hooks; exit code 2 refuses")
    .addArgument(new Argument('<name>').choices(['edit', 'stop', 'install']))
    .argument('[files...]', 'for edit: the files, where standard input does not name one')
    .action(async (name, files, flags) => {
      code = await (await import('./commands/hook.ts')).hookCommand(name, files, flags);
    });
  const reading = (name: string, description: string) =>
    command(name, description).requiredOption('--state <dir>', 'the folder of the memory');
  reading('gate', 'give the remembered verdict as an exit code')
    .addOption(new Option('--fail-on <what>', 'also fail on a pass with risks').choices(['fail', 'risks']))
    .option('--max-age <duration>', 'how old the last run may be (default: "state.max-age" in the config)', age)
    .option('--commit <ref>', 'the commit that it must be of, or "any" (default: HEAD)')
    .action(async (flags) => {
      code = await (await import('./commands/gate.ts')).gateCommand(flags);
    });
  reading('findings', 'list the remembered findings')
    .addOption(new Option('--status <status>', 'default: open').choices(['open', 'resolved', 'accepted', 'all']))
    .addOption(new Option('--severity <severity>', 'this or worse').choices(severities))
    .addOption(new Option('--delta <delta>', 'as of the last run that looked').choices(deltas))
    .option('--rule <rule>', 'an audit or a check, "scenario", "test" or "skip"')
    .option('--spec <path>', 'met in a spec whose path contains this')
    .action(async (flags) => {
      code = await (await import('./commands/findings.ts')).findingsCommand(flags);
    });
  command('mcp', 'serve the memory to editors and agents over standard input and output, read-only')
    .requiredOption('--state <dir...>', 'folders of memory, or folders that hold several')
    .action(async ({ state, config }) => {
      await (await import('../mcp/server.ts')).serveMemory(state, config, version());
    });
  command('init', 'write a config, a first spec and the workflows for this repository; it overwrites nothing')
    .option('--uses <owner/repo@ref>', 'where workflows get proofgate (default: where this copy is from)', actionSource)
    .option('--shards <n>', 'spread the scenarios over this many runners', workers)
    .option('--owners <@team>', "write CODEOWNERS for the gate's own files; may be repeated", owners)
    .option('--agents', 'add a section to AGENTS.md that teaches coding agents the steps and the contract')
    .action(async (flags) => {
      code = (await import('./commands/init.ts')).initCommand(flags);
    });
  command('doctor', 'check Node, the browser, the config, the app, the database, the inbox and the model key')
    .option('--url <url>', 'use an app that is already running')
    .addOption(variables)
    .addOption(new Option('--github', "check the repository's settings on GitHub instead").conflicts(['url', 'var']))
    .addOption(
      new Option('--repo <owner/name>', 'the repository (default: the remote "origin")').implies({ github: true }),
    )
    .action(async (flags) => {
      code = await (await import('./commands/doctor.ts')).doctorCommand(flags);
    });
  command('check-proof', "check a proof's hashes and judge its evidence again, offline")
    .argument('<dir>', 'the proof folder')
    .action(async (folder, flags) => {
      code = (await import('./commands/check-proof.ts')).checkProofCommand(folder, flags);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    const failure = report(unlessMachineFault(error), args.includes('--json'));
    // To a harness, any other code lets the edit through.
    return args[0] === 'hook' && failure !== exitCode.ok ? exitCode.badInput : failure;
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
