import { loadConfig } from '../config/load.ts';
import { triage } from '../flows/triage/triage.ts';
import { annotate } from '../github/job/annotations.ts';
import { log } from '../github/job/workflow-log.ts';
import { triageLines, triageOutputs } from '../report/triage-result.ts';
import { runIssueJob } from './issue-job.ts';

await runIssueJob(async ({ run, inputs, thread, signal }) => {
  const result = await triage({ config: loadConfig(inputs.config), issue: { thread }, model: inputs.model, signal });
  log(...triageLines(result));
  annotate(
    result.warnings.map((message) => ({ severity: 'warning', message })),
    run.workspace,
  );
  return triageOutputs(result);
});
