import { exitCode } from '../../core/exit-code.ts';
import { inert } from '../../core/text/wording.ts';
import { type InitOptions, init } from '../../flows/setup/init.ts';
import { print, printJson } from '../output.ts';

export function initCommand(flags: InitOptions & { json?: boolean }): number {
  const outcome = init(flags);
  const { description, written, kept, notes, codeOwners, next, warnings } = outcome;
  const paragraphs = [
    [`Found ${description}.`],
    [...written.map((file) => `  wrote  ${file}`), ...kept.map((file) => `  kept   ${file}`)],
    notes.map((note) => `Note: ${note}`),
    codeOwners
      ? [
          `So that changes to the gate need a review, add to ${codeOwners.file}:`,
          ...codeOwners.lines.map((line) => `  ${line}`),
        ]
      : [],
    ['Next:', ...next.map((step, index) => `  ${index + 1}. ${step}`)],
  ];
  if (flags.json) printJson(outcome);
  else print(process.stdout, [inert(paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n'))]);
  // Last, where the eye is.
  print(
    process.stderr,
    warnings.map((warning) => inert(`\nWARNING: ${warning}`)),
  );
  return exitCode.ok;
}
