import fs from 'node:fs';
import path from 'node:path';
import type { AgentContext } from '../../agent/agent-context.ts';
import { diffFile } from '../../core/change.ts';
import { BlockedError, cancellation } from '../../core/errors.ts';
import type { RunRecord, SpecRecord } from '../../core/record.ts';
import { judgingRules } from '../../core/record.ts';
import type { Result } from '../../core/result.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { printable } from '../../core/text/wording.ts';
import { proofFiles } from '../../evidence/layout.ts';
import type { ProofFolder } from '../../evidence/proof-folder.ts';
import { seal } from '../../evidence/seal.ts';
import { measurementsFile } from '../../judge/findings/findings.ts';
import { judgeRun } from '../../judge/verdict.ts';
import { renderDiffFile } from '../../report/changes.ts';
import { renderHtml } from '../../report/html.ts';
import { renderJunit } from '../../report/junit.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { renderMeasurements } from '../../report/measurements.ts';
import type { RunContext } from '../../run/run-context.ts';

export interface WrittenProof {
  record: RunRecord;
  result: Result;
  /** Absolute. There is none if no disk had room. */
  folder: string | undefined;
  /** Relative to the folder. */
  files: string[];
}

/** Seals what a run saw, judges it, renders every report from the one result, and puts them in `out`. */
export function writeProof(raw: RunRecord, { redactor, proof, logs, signal }: RunContext, out: string): WrittenProof {
  const cancelled = cancellation(signal);
  const sealed = seal(blockedFor({ ...raw, rules: judgingRules }, cancelled?.message), redactor, proof);
  proof.write(proofFiles.log, redactor.text(printable(logs.map((log) => log.since(0)).join('\n'))));
  // A cancelled run has only part of a proof, which must not replace a whole one.
  if (cancelled && fs.existsSync(path.join(out, proofFiles.manifest)))
    return { ...writeReports(sealed, proof), folder: proof.keepAside() };
  return publishProof(sealed, proof, out);
}

/** A run whose proof is not where it was asked for can still fail, but it cannot pass. */
export function publishProof(sealed: RunRecord, proof: ProofFolder, out: string): WrittenProof {
  const written = writeReports(sealed, proof);
  try {
    proof.publish(out);
    return { ...written, folder: out };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    proof.reopen();
    return { ...writeReports(blockedFor(sealed, error.message), proof), folder: proof.keepAside() };
  }
}

function blockedFor(record: RunRecord, reason: string | undefined): RunRecord {
  return reason ? { ...record, objections: [...(record.objections ?? []), { verdict: 'blocked', reason }] } : record;
}

function writeReports(sealed: RunRecord, proof: ProofFolder): Omit<WrittenProof, 'folder'> {
  // Through JSON, so that the judge sees exactly what `check-proof` will.
  const record: RunRecord = JSON.parse(JSON.stringify(blockedFor(sealed, proof.loss)));
  const result = judgeRun(record);
  for (const spec of record.specs) {
    const measurements = renderMeasurements(spec);
    if (measurements) proof.write(measurementsFile(spec.folder), measurements);
  }
  for (const change of result.changes) proof.write(diffFile(change.id), renderDiffFile(change));
  proof.write(proofFiles.junit, renderJunit(result));
  proof.write(proofFiles.markdown, renderMarkdown(result));
  proof.write(
    proofFiles.html,
    renderHtml(result, (file) => proof.read(file)),
  );
  proof.write(proofFiles.record, `${JSON.stringify({ ...record, hashes: proof.hashes })}\n`);
  proof.write(proofFiles.result, `${JSON.stringify(result, null, 2)}\n`);
  return { record, result, files: proof.finish() };
}

/**
 * The proof of a flow that has no verdict of its own: the runs that show what it found, or why there are none.
 * A flow that was cancelled, or whose proof is not in `out`, has no outcome. This then throws, and says where the runs are.
 */
export function writeEvidence({ run, model }: AgentContext, startedAt: Date, out: string, shown: SpecRecord | string) {
  const isShown = typeof shown !== 'string';
  if (!isShown) run.signal.throwIfAborted();
  const { record, folder, files } = writeProof(
    {
      format: 1,
      startedAt: startedAt.toISOString(),
      durationMs: Date.now() - startedAt.getTime(),
      settings: { audits: [], ignore: [], partial: false },
      baseline: null,
      plans: [],
      repairs: [],
      usage: model.usage,
      hashes: {},
      specs: isShown ? [shown] : [],
      objections: isShown ? [] : [{ verdict: 'blocked', reason: shown }],
    },
    run,
    out,
  );
  if (folder === out && !run.signal.aborted) return { folder, files };
  const reasons = record.objections?.map(({ reason }) => reason) ?? [];
  throw new BlockedError(
    'proof',
    [...reasons, ...(folder ? [`The evidence so far is in ${displayPath(folder)}.`] : [])].join(' '),
  );
}
