/** A pull request that can edit the gate's files unreviewed can make itself pass. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';

export interface CodeOwners {
  /** The one that GitHub reads, or would. */
  file: string;
  lines: string[];
  /** The lines whose paths this text does not list. */
  missingFrom(text: string): string[];
}

export function codeOwners(
  top: string,
  config: string,
  existing: Config | undefined,
  owners = ['@your-org/your-team'],
): CodeOwners {
  const preferred = path.join(top, '.github/CODEOWNERS');
  const places = [preferred, path.join(top, 'CODEOWNERS'), path.join(top, 'docs/CODEOWNERS')];
  const file = places.find((name) => fs.existsSync(name)) ?? preferred;
  const pattern = (name: string) =>
    `/${path.relative(top, path.resolve(path.dirname(config), name))}`.replaceAll(' ', '\\ ');
  const elsewhere = [...(existing?.specs ?? []), existing?.journeys, existing?.triage.rules].flatMap((name) =>
    name && !name.startsWith('qa/') ? pattern(name) : [],
  );
  // Any workflow can report a check named "verify", so all of them need an owner.
  const patterns = [pattern(config), `${pattern('qa')}/`, ...elsewhere, '/.github/workflows/', pattern(file)];
  const line = (one: string) => `${one} ${owners.join(' ')}`;
  return {
    file,
    lines: patterns.map(line),
    missingFrom: (text) => patterns.filter((one) => !`\n${text}`.replaceAll('\t', ' ').includes(`\n${one} `)).map(line),
  };
}
