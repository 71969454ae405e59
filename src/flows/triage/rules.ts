import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import type { Rules } from '../../core/triage.ts';
import { withoutComments } from '../../github/body-text.ts';

import { rulesIn } from '../../spec/triage-rules.ts';

// Cutting the file could keep a rule and lose its exception.
const maxLength = 30_000;

export function loadRules({ root, triage }: Config): Rules | undefined {
  const file = path.resolve(root, triage.rules ?? 'qa/triage.md');
  if (triage.rules === undefined && !fs.existsSync(file)) return undefined;
  const markdown = withoutComments(readTextFile(file, 'rules'));
  if (markdown.length > maxLength)
    throw InputError.at({ file: displayPath(file) }, 'The rules are over 30,000 characters. Shorten them.');

  return { markdown, citable: rulesIn(markdown, path.relative(root, file).replaceAll(path.sep, '/')) };
}
