import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from './project-copy.js';

const check = (t, files) => projectWith(t, files).node('scripts/check-imports.js');

test('allows imports from the same folder, from rows above and of a package by its owner', (t) => {
  const { status, stderr } = check(t, {
    'src/runtime/browser/tab.ts': "import '../http.ts'; import { a } from '../../core/a.ts'; import 'playwright-core';",
    'src/render/test-file.ts': [
      "// import { a } from '../cli/a.ts'",
      "const quote = /'/;",
      "export const file = `import { test } from '@playwright/test'; ${Buffer.from('../cli')}`;",
    ].join('\n'),
  });
  assert.equal(stderr, '');
  assert.equal(status, 0);
});

test('names each import that breaks the rows, whatever its form', (t) => {
  const { status, stderr } = check(t, {
    'src/steps/a.ts': [
      "import { a } from '../config/a.ts';",
      'import type {',
      '  B,',
      "} from '../run/b.ts';",
      "export * from '../cli/c.ts';",
      "await import('../flows/d.ts');",
      "type E = import('../judge/e.ts').E;",
      "import '../../test/f.js';",
    ].join('\n'),
  });
  const refusal = (line, file) =>
    `src/steps/a.ts:${line}: steps/ may not import ${file}, which is not in a row above it`;
  assert.deepEqual(stderr.trim().split('\n'), [
    refusal(1, '../config/a.ts'),
    refusal(4, '../run/b.ts'),
    refusal(5, '../cli/c.ts'),
    refusal(6, '../flows/d.ts'),
    refusal(7, '../judge/e.ts'),
    refusal(8, '../../test/f.js'),
  ]);
  assert.equal(status, 1);
});

test('keeps each outside service to its folder, and each folder to a row', (t) => {
  const { status, stderr } = check(t, {
    'src/actions/a.ts': "import '@actions/github';\nimport '@octokit/plugin-retry';\nimport '@actions/core';",
    'src/agent/a.ts': "import Anthropic from '@anthropic-ai/sdk';",
    'src/run/a.ts': "import type { Page } from 'playwright-core';",
    'src/utils/a.ts': '',
  });
  assert.deepEqual(stderr.trim().split('\n'), [
    'src/actions/a.ts:1: only github/ may import @actions/github',
    'src/actions/a.ts:2: only github/ may import @octokit/plugin-retry',
    'src/agent/a.ts:1: only model/ may import @anthropic-ai/sdk',
    'src/run/a.ts:1: only runtime/browser/, fixture/, run/rendered/ may import playwright-core',
    'src/utils/a.ts: its folder has no row in scripts/check-imports.js',
  ]);
  assert.equal(status, 1);
});
