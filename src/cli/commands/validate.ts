import fs from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig } from '../../config/load.ts';
import { BlockedError, messageOf } from '../../core/errors.ts';
import { exitCode } from '../../core/exit-code.ts';
import { displayPath } from '../../core/text/text-file.ts';
import type { Validation } from '../../core/validation.ts';
import { fileName, proofFiles } from '../../evidence/layout.ts';
import { writeWhole } from '../../evidence/plan-store.ts';
import { noOutputs, outputsOf } from '../../flows/validate/outputs.ts';
import { topOf } from '../../git/git.ts';
import { isDue } from '../../render/regression.ts';
import { validationLines } from '../../report/validation.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { type IssueFlags, issueFrom } from '../issue-arguments.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

export async function validateCommand(
  flags: IssueFlags & { url?: string; out?: string; good?: string },
): Promise<number> {
  const config = loadConfig(flags.config);
  const signal = cancelOnSignals();
  const given = await issueFrom(flags, config.root, signal);
  const { url, out, json } = flags;
  const options = {
    config,
    url,
    out,
    good: flags.good,
    signal,
    model: { name: flags.model },
    onProgress: terminalProgress(process.stderr),
  };
  const finish = (outputs: Record<string, unknown>, validation: Validation | undefined) => {
    const report = validation?.proof && displayPath(path.join(validation.proof.folder, proofFiles.html));
    const places = { Test: outputs.test, 'Pull request': outputs['pull-request-url'], Report: report };
    print(json ? process.stderr : process.stdout, [
      '',
      ...(validation ? validationLines(validation) : [String(outputs.outcome)]),
      ...Object.entries(places).flatMap(([name, place]) => (place ? `${name}: ${place}` : [])),
    ]);
    const { reason = null, symptom = null, correction = null, tried = [], usage = null, cause } = validation ?? {};
    if (json)
      printJson({
        ...outputs,
        reason,
        symptom,
        correction,
        tried,
        causes: cause ? [cause] : [],
        report: report ?? null,
        usage,
      });
    return exitCode.ok;
  };

  if ('thread' in given) {
    const { validateIssue } = await import('../../flows/validate/validate.ts');
    const top = topOf(config.root) ?? fs.realpathSync(config.root);
    const validated = await validateIssue({ ...options, thread: given.thread, top });
    return finish(outputsOf(validated, given.thread.repository), validated.validation);
  }
  const { reproduce } = await import('../../flows/validate/reproduce.ts');
  const name = fileName(path.parse(flags.file ?? '').name, 'issue');
  const validation = await reproduce({ ...options, issue: given.text, name });
  const test = keepTest(config, name, validation, flags);
  return finish({ ...noOutputs, outcome: validation.outcome, test: test ? displayPath(test) : null }, validation);
}

/** A confirmed bug's files go into the project. Any other test is only evidence, and stays in the proof. */
function keepTest(config: Config, name: string, validation: Validation, flags: IssueFlags): string | undefined {
  const { outcome, regression, proof } = validation;
  if (!regression || !proof) return undefined;
  const inProof = path.join(proof.folder, name, path.basename(regression.test));
  if (outcome !== 'bug-confirmed' || flags.dryRun) return inProof;
  const files = regression.files.map((file) => ({ ...file, path: path.resolve(config.root, file.path) }));
  const differing = files.find(
    (file) => file.role === 'own' && fs.existsSync(file.path) && fs.readFileSync(file.path, 'utf8') !== file.text,
  );
  if (differing) {
    print(process.stderr, [`${displayPath(differing.path)} is kept as it is. Delete it to have this test there.`]);
    return inProof;
  }
  try {
    for (const file of files.filter((candidate) => isDue(candidate, config.root))) {
      fs.mkdirSync(path.dirname(file.path), { recursive: true });
      writeWhole(file.path, file.text);
    }
  } catch (error) {
    throw new BlockedError(
      'disk-full',
      `The test could not be written, and is kept in ${displayPath(inProof)}. ${messageOf(error)}`,
    );
  }
  return path.resolve(config.root, regression.test);
}
