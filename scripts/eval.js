// Measures accuracy, on the bundle. docs/accuracy.md gives the method, and --help the flags.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readCases, selectCases } from './eval/cases.js';
import { changedFiles } from './eval/edits.js';
import { evaluateExplain, isSeededHunk } from './eval/explain.js';
import { help, paceOf, readFlags, stages } from './eval/flags.js';
import { evaluateGate } from './eval/gate.js';
import { modelAccess } from './eval/model-access.js';
import { evaluatePlanner } from './eval/planner.js';
import { evaluateTriage, triageInput } from './eval/triage.js';
import { UsageError } from './eval/usage-error.js';
import { evaluateValidate } from './eval/validate.js';

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

function evaluate(stage, { cases, issues }, options) {
  if (stage === 'gate') return evaluateGate(cases, options);
  if (stage === 'explain') {
    const seeded = cases.filter(isSeededHunk);
    return seeded.length
      ? evaluateExplain(seeded, options)
      : { notRun: 'no selected case is a fault that is an edit.' };
  }
  if (!options.access) return { notRun: 'neither ANTHROPIC_API_KEY nor ANTHROPIC_BASE_URL is set.' };
  if (stage === 'triage') return issues ? evaluateTriage(issues, options) : { notRun: 'there is no --csv FILE.' };
  const [field, evaluateCases] = stage === 'validate' ? ['report', evaluateValidate] : ['prose', evaluatePlanner];
  const own = cases.filter((one) => one[field]);
  return own.length ? evaluateCases(own, options) : { notRun: `no selected case has the key "${field}".` };
}

function list(cases) {
  for (const { name, folder, kind, area, report, prose } of cases) {
    const modelStages = [report && 'validate', prose && 'planner'].filter(Boolean).join(' ');
    const columns = [name.padEnd(36), path.basename(folder).padEnd(11), kind.padEnd(12), (area ?? '').padEnd(14)];
    console.log([...columns, modelStages].join(' ').trimEnd());
  }
}

async function main(flags) {
  if (flags.help) return console.log(help);
  const cases = selectCases(readCases(flags.cases), flags);
  // An edit that no longer applies is found now, and not after ten minutes.
  cases.forEach(changedFiles);
  const input = { cases, issues: flags.csv && triageInput(flags) };
  if (flags.list) return list(cases);

  const machine = `Node ${process.version} on ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`;
  const say = flags.json ? console.error : console.log;
  const shared = { access: modelAccess(process.env, flags.model), signal: interruption.signal, tell: console.error };
  const results = { format: 1, machine };
  let exitCode = 0;
  say(machine);
  for (const stage of flags.stage.length ? new Set(flags.stage) : stages) {
    const pace = paceOf(stage, flags);
    const { lines, ...result } = await evaluate(stage, input, { ...flags, ...shared, ...pace });
    results[stage] = result;
    if (result.notRun) say(`\n${stage}: not run, since ${result.notRun}`);
    else {
      say(`\n${stage}\n${lines.join('\n')}`);
      const saved = { format: 1, machine, ...pace, ...result };
      fs.writeFileSync(path.join(flags.out, `${stage}.json`), `${JSON.stringify(saved, null, 2)}\n`);
    }
    // A stage that was asked for by name, and measured nothing, has not passed.
    if (result.missed) exitCode = 1;
    else if (result.notRun && flags.stage.length) exitCode ||= 3;
  }
  if (flags.json) console.log(JSON.stringify(results, null, 2));
  return exitCode;
}

try {
  process.exitCode = await main(readFlags(process.argv.slice(2)));
} catch (error) {
  const interrupted = interruption.signal.aborted;
  if (interrupted) console.error('Interrupted. The same command with --resume goes on from here.');
  else console.error(error instanceof UsageError ? error.message : error);
  process.exitCode = (interrupted && 3) || (error instanceof UsageError ? 2 : 70);
}
