/** Tries a bug report on a live build. Nothing here knows of GitHub. */

import path from 'node:path';
import type { Inquiry, Reproduction } from '../../agent/examination.ts';
import { admit } from '../../agent/reproduction-rules.ts';
import { unlessMachineFault } from '../../app/machine-fault.ts';
import type { Cause } from '../../core/cause.ts';
import { BlockedError } from '../../core/errors.ts';
import type { IssueText } from '../../core/issue.ts';
import { displayPath } from '../../core/text/text-file.ts';
import type { Validation } from '../../core/validation.ts';
import { checkDestination } from '../../evidence/proof-folder.ts';
import { Source } from '../../git/source.ts';
import { WorkTree } from '../../git/work-tree.ts';
import { withoutComments } from '../../github/body-text.ts';
import { ModelError } from '../../model/failure.ts';
import { stepsInIssue } from '../../spec/reproduction.ts';
import { stepsOf } from '../../spec/spec.ts';
import { type OpenRun, type RunOptions, withRun } from '../shared/open-run.ts';
import { writeEvidence } from '../shared/proof.ts';
import { type Conclusion, Confirmation, forAPerson } from './confirmation.ts';

export const defaultOut = '.proofgate/validation';

export interface ReproduceOptions extends Omit<RunOptions, 'specFiles'> {
  issue: IssueText;
  /** What its files are called, such as `issue-12`. */
  name: string;
  issueUrl?: string;
  out?: string;
  /** A commit, branch or tag that did not have the bug. */
  good?: string;
}

export function reproduce(options: ReproduceOptions): Promise<Validation> {
  const startedAt = new Date();
  const out = path.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, build, model } = open;
    checkDestination(out);
    const tree = options.good === undefined ? undefined : new WorkTree(run.config.root, 'A good commit');
    const good = tree && { tree, commit: tree.forkPoint(options.good ?? '') };
    let cause: Cause | undefined;
    let confirmation: Confirmation | undefined;
    let finding: Conclusion;
    let correction: string | undefined;
    try {
      // An app that cannot launch and sign in is found out before any model is spent.
      const { url } = await build.shared();
      if (!url && !run.config.mobile && open.project.commands.length === 0)
        throw new BlockedError('config', `There is no app to try. Set "app.start" or "app.url" in ${run.config.file}.`);
      const found = await findSteps(open, options);
      if ('reason' in found) finding = forAPerson(found.reason);
      else {
        confirmation = new Confirmation(found.inquiry, found.reproduction, { ...options, title: options.issue.title });
        finding = await confirmation.conclude();
        correction = found.correction;
        if (good && finding.outcome === 'bug-confirmed') cause = await confirmation.findCause(good);
      }
    } catch (error) {
      finding = findingOf(run.signal.aborted ? undefined : unlessMachineFault(error));
    }
    await open.stop();

    const { witnessed, regression, tried = [] } = confirmation ?? {};
    const proof = writeEvidence(open, startedAt, out, witnessed ?? finding.reason);
    return {
      ...run.redactor.data({ log: [], tried, ...finding, correction, cause }),
      regression,
      proof,
      usage: model.usage,
    };
  });
}

function findingOf(error: unknown): Conclusion {
  if (error === undefined) return forAPerson('The run was cancelled.');
  if (error instanceof ModelError) return forAPerson(`The model did not finish. ${error.message}`);
  if (error instanceof BlockedError) return { outcome: 'environment-problem', reason: error.message, log: error.log };
  throw error;
}

/** The issue's own steps where they run as written, and else a model's. */
async function findSteps(
  open: OpenRun,
  { issue: { title, body }, name, config }: ReproduceOptions,
): Promise<{ inquiry: Inquiry; reproduction: Reproduction; correction?: string } | { reason: string }> {
  const specPath = displayPath(path.resolve(config.root, config.validate.tests, `${name}.md`));
  const visible = withoutComments(body);
  const written = stepsInIssue(visible, specPath);
  const stepLines = new Set(written ? stepsOf(written).flatMap((step) => (step.instruction ? step.line : [])) : []);
  const report = [title, ...visible.split('\n').filter((_, index) => !stepLines.has(index + 1))].join('\n');
  const inquiry: Inquiry = { ...open, report, source: new Source(config.root) };

  const own = written && admit(inquiry, written, [], title, specPath);
  if (own && !('problems' in own)) return { inquiry, reproduction: { ...own, unchecked: written.unchecked } };
  if (!open.model.hasKey) {
    const lack = own ? `The issue's steps cannot be used as they are. ${own.problems[0]}` : 'The issue has no steps.';
    return { reason: `${lack} With a model key, a model writes steps from the report.` };
  }
  open.run.onProgress({ type: 'stage', text: `Asking ${open.model.name} to reproduce the report` });
  const { proposeReproduction } = await import('../../agent/reproducer.ts');
  const proposal = await proposeReproduction(inquiry, { title, text: `${title}\n\n${visible}` }, specPath);
  // The verdict comes from an app that no model has touched.
  await open.build.stopShared();
  return 'reason' in proposal ? proposal : { inquiry, ...proposal };
}
