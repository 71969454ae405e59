import { formatProblem } from '../core/errors.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import type { RunVerdict } from '../core/result.ts';
import { count, oneLine, shorten } from '../core/text/wording.ts';
import type { Verified } from '../flows/verify/verify.ts';
import type { Annotation } from '../github/job/annotations.ts';
import { renderComment } from '../report/comment.ts';
import { closingLines } from '../report/console.ts';
import type { ReportLinks } from '../report/markdown-sections.ts';
import { text } from '../report/markdown-text.ts';
import { renderSummary } from '../report/summary.ts';
import { failureOf } from './failure.ts';
import { resultAnnotations } from './result-annotations.ts';

/** How a run ended, with or without a proof, in each of the forms that GitHub shows. */
export interface JobOutcome {
  verdict: RunVerdict | 'skipped';
  exitCode: number;
  proof?: { folder: string; files: string[] };
  /** Absent if nothing was verified. */
  verified?: Verified;
  logLines: string[];
  annotations: Annotation[];
  summary(options: ReportLinks & { maxBytes: number }): string;
  comment(options: ReportLinks & { maxBytes: number }): string;
}

export function outcomeOfProof(verified: Verified): JobOutcome {
  const { result, folder, files } = verified;
  return {
    verified,
    verdict: result.verdict,
    exitCode: exitCodeOf(result.verdict),
    proof: folder === undefined ? undefined : { folder, files },
    logLines: closingLines(result),
    annotations: resultAnnotations(result),
    summary: (options) => renderSummary(result, options),
    comment: (options) => renderComment(result, options),
  };
}

/** For a job with nothing to check, which neither passes nor stands in the way. */
export function outcomeOfSkip(why: string): JobOutcome {
  const markdown = () => `## proofgate: skipped\n\n${text(why)}\n`;
  return {
    verdict: 'skipped',
    exitCode: exitCode.ok,
    logLines: [why],
    annotations: [],
    summary: markdown,
    comment: markdown,
  };
}

const maxListed = 15;

export function outcomeOfError(error: unknown): JobOutcome {
  const { problems, ...failure } = failureOf(error);
  const errors = problems.filter(({ severity }) => severity === 'error');
  const items = errors.slice(0, maxListed).map((problem) => `- ${text(shorten(oneLine(formatProblem(problem)), 400))}`);
  if (errors.length > maxListed) items.push(`- ${count(errors.length - maxListed, 'more problem')} in the log`);
  const markdown = `## proofgate: nothing was verified\n\nThis says nothing about the app.\n\n${items.join('\n')}\n`;
  return {
    verdict: 'blocked',
    ...failure,
    annotations: problems,
    summary: () => markdown,
    comment: ({ runUrl }) => `${markdown}\n[Workflow run](${runUrl})\n`,
  };
}
