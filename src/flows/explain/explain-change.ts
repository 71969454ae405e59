/** `proofgate explain`: finds what fails and why, all of it away from the user's work tree. */

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Base } from '../verify/base/base.ts';
import { copyOfChange } from '../verify/base/checkout.ts';
import { type Verified, type VerifyOptions, verify } from '../verify/verify.ts';

const isFindingId = (name: string) => /^[a-z-]+-[\da-f]{8}$/.test(name);

/** `only` may also name findings. Without `out`, no proof is kept. */
export async function explainChange(options: VerifyOptions & { base: Base }): Promise<Verified> {
  const { base, only = [] } = options;
  const copy = copyOfChange(base, options.config);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-explain-'));
  const [findings, checks] = [only.filter(isFindingId), only.filter((name) => !isFindingId(name))];
  const { evidence, coverage } = copy.config;
  try {
    const verified = await verify({
      ...options,
      config: {
        ...copy.config,
        evidence: options.out ? evidence : { video: false, viewports: [] },
        coverage: { ...coverage, measure: false, required: false },
      },
      only: findings.length > 0 ? [] : checks,
      out: options.out ?? path.join(scratch, 'proof'),
      withSuites: true,
      explains: ({ scenario, finding = '' }) =>
        findings.length === 0 || findings.includes(finding) || checks.includes(scenario),
    });
    return options.out ? verified : { ...verified, folder: undefined };
  } finally {
    copy.remove();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
