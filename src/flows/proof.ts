import type { AgentContext } from '../agent/agent-context.ts';
import type { RunRecord, SpecRecord } from '../core/record.ts';
import type { Result } from '../core/result.ts';
import { printable } from '../core/wording.ts';
import { proofFiles } from '../evidence/layout.ts';
import type { ProofFolder } from '../evidence/proof-folder.ts';
import { seal } from '../evidence/seal.ts';
import { measurementsFile } from '../judge/findings.ts';
import { judgeRun } from '../judge/verdict.ts';
import { renderHtml } from '../report/html.ts';
import { renderJunit } from '../report/junit.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { renderMeasurements } from '../report/measurements.ts';
import type { RunContext } from '../run/run-context.ts';

/** Seals what a run saw, judges it, and renders every report from the one result. */
export function writeProof(
  raw: RunRecord,
  { redactor, proof, logs }: Pick<RunContext, 'redactor' | 'proof' | 'logs'>,
): { record: RunRecord; result: Result } {
  const sealed = seal(raw, redactor, proof);
  proof.write(proofFiles.log, redactor.text(printable(logs.map((log) => log.since(0)).join('\n'))));
  return writeReports(sealed, proof);
}

export function writeReports(sealed: RunRecord, proof: ProofFolder): { record: RunRecord; result: Result } {
  // Through JSON, so that the judge sees exactly what `check-proof` will.
  const record: RunRecord = JSON.parse(JSON.stringify(sealed));
  const result = judgeRun(record);
  for (const spec of record.specs) {
    const measurements = renderMeasurements(spec);
    if (measurements) proof.write(measurementsFile(spec.folder), measurements);
  }
  proof.write(proofFiles.junit, renderJunit(result));
  proof.write(proofFiles.markdown, renderMarkdown(result));
  proof.write(
    proofFiles.html,
    renderHtml(result, (file) => proof.read(file)),
  );
  proof.write(proofFiles.record, `${JSON.stringify({ ...record, hashes: proof.hashes })}\n`);
  proof.write(proofFiles.result, `${JSON.stringify(result, null, 2)}\n`);
  return { record, result };
}

/** The proof of a flow that has no verdict of its own: the runs that show what it found, or why there are none. */
export function writeEvidence({ run, model }: AgentContext, startedAt: Date, out: string, shown: SpecRecord | string) {
  const isShown = typeof shown !== 'string';
  writeProof(
    {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: [], ignore: [], partial: false },
      ...{ baseline: null, plans: [], repairs: [], usage: model.usage, hashes: {} },
      specs: isShown ? [shown] : [],
      objections: isShown ? [] : [{ verdict: 'blocked', reason: shown }],
    },
    run,
  );
  const files = run.proof.finish();
  run.proof.publish(out);
  return { folder: out, files };
}
