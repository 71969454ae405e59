import { loadConfig } from '../../config/load.ts';
import { exitCode } from '../../core/exit-code.ts';
import { count, inert, shorten } from '../../core/text/wording.ts';
import { lint, lintDocument } from '../../flows/setup/lint.ts';
import { passedOverFiles } from '../../flows/shared/spec-files.ts';
import { problemLine } from '../../report/console.ts';
import { print, printJson } from '../output.ts';
import { chosenSpecFiles } from '../spec-arguments.ts';

export function lintCommand(
  specs: string[],
  flags: { config?: string; json?: boolean; var?: Record<string, string> },
): number {
  const config = loadConfig(flags.config);
  const specFiles = chosenSpecFiles(specs, config);
  const passedOver = passedOverFiles(specs, config, specFiles);
  const document = { ...lintDocument(lint(config, specFiles, Object.keys(flags.var ?? {}))), passedOver };
  const problems = [...document.problems, ...document.specs.flatMap((spec) => spec.problems)];
  const errors = problems.filter(({ severity }) => severity === 'error');

  const readings = document.specs.flatMap(({ path, draft, requirements, scenarios }) => [
    `${path}${draft ? ' (draft)' : ''}: ${count(requirements.length, 'requirement')}, ${count(scenarios.length, 'scenario')}`,
    ...requirements.map(({ id, text }) => `  ${id}  ${shorten(text, 100)}`),
    ...scenarios.map(({ id, title, derived, covers, steps }) => {
      const runnable = `${steps.filter((step) => step.runnable).length} of ${count(steps.length, 'step')} run as written`;
      return `  ${id}  ${shorten(title, 100)} (${derived ? 'derived; ' : ''}${runnable}${covers.length ? `; covers ${covers.join(', ')}` : ''})`;
    }),
  ]);
  readings.push(...passedOver.map((file) => `${file}: passed over, as it does not read as a spec`));
  if (flags.json) printJson(document);
  else print(process.stdout, readings.map(inert));
  print(process.stderr, problems.map(problemLine));
  if (!flags.json)
    print(process.stdout, [`${count(errors.length, 'error')}, ${count(problems.length - errors.length, 'warning')}`]);
  return errors.length > 0 ? exitCode.badInput : exitCode.ok;
}
