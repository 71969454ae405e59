/** The copy of a proof that is kept in the repository, for teams that review it there. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gitOrThrow } from './git.ts';

export interface ProofCopy {
  /** From the top of the repository, such as `docs/spec/cart/verification`. */
  folder: string;
  report: string;
  /** The absolute path of each file of evidence, by its name in the folder. */
  evidence: Map<string, string>;
}

const reportName = 'proof-report.md';

/** No other markdown is among them, since the next run would take the copy of a spec or a plan for a real one. */
const ownFiles =
  /(^|\/)docs\/spec\/[^/]+\/verification\/(proof-report\.md|.+\/observations\.md|.+\.(txt|log|har|diff|png))$/;

export function isCommittedProof(name: string): boolean {
  return ownFiles.test(name);
}

/** Makes a commit on `parent` in which the copy replaces any earlier one. It moves no branch and touches no file. */
export function commitProofCopy(
  top: string,
  parent: string,
  { folder, report, evidence }: ProofCopy,
  { message, author }: { message: string; author?: { name: string; email: string } },
): string {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-index-'));
  const env = {
    GIT_INDEX_FILE: path.join(scratch, 'index'),
    GIT_LITERAL_PATHSPECS: '1',
    ...(author && {
      GIT_AUTHOR_NAME: author.name,
      GIT_AUTHOR_EMAIL: author.email,
      GIT_COMMITTER_NAME: author.name,
      GIT_COMMITTER_EMAIL: author.email,
    }),
  };
  const run = (args: string[], input?: string) => gitOrThrow(top, args, { env, input }).trimEnd();
  try {
    fs.writeFileSync(path.join(scratch, reportName), report);
    const files = [...evidence, [reportName, path.join(scratch, reportName)]];
    const sources = files.map(([, file]) => `${file}\n`).join('');
    const blobs = run(['hash-object', '-w', '--no-filters', '--stdin-paths'], sources).split('\n');
    run(['read-tree', parent]);
    const earlier = run(['ls-files', '-z', '--', folder]).split('\0').filter(isCommittedProof);
    const entries = [
      // The mode 0 removes an entry.
      ...earlier.map((name) => `0 ${'0'.repeat(parent.length)}\t${name}\0`),
      ...files.map(([name], index) => `100644 ${blobs[index]}\t${folder}/${name}\0`),
    ];
    run(['update-index', '-z', '--index-info'], entries.join(''));
    return run(['commit-tree', '-p', parent, run(['write-tree'])], message);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
