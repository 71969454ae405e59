import { loadConfig } from '../../config/load.ts';
import { exitCode } from '../../core/exit-code.ts';
import { inert } from '../../core/text/wording.ts';
import { readExamplesFile } from '../../flows/triage/examples-file.ts';
import { triage } from '../../flows/triage/triage.ts';
import { triageLines, triageOutputs } from '../../report/triage-result.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { type IssueFlags, issueFrom } from '../issue-arguments.ts';
import { print, printJson } from '../output.ts';

export async function triageCommand(flags: IssueFlags & { examples?: string }): Promise<number> {
  const [config, signal] = [loadConfig(flags.config), cancelOnSignals()];
  const issue = await issueFrom(flags, config.root, signal);
  const labelled = flags.examples === undefined ? [] : readExamplesFile(flags.examples);
  const result = await triage({ config, issue, labelled, model: { name: flags.model }, signal });
  const unposted = 'text' in issue || flags.dryRun ? ['Nothing was posted or changed.'] : [];
  print(
    process.stderr,
    result.warnings.map((warning) => inert(`warning: ${warning}`)),
  );
  print(flags.json ? process.stderr : process.stdout, [...triageLines(result), ...unposted].map(inert));
  if (flags.json) printJson({ ...triageOutputs(result), 'needs-info': result.needsInfo, usage: result.usage });
  return exitCode.ok;
}
