// Each runner writes its own dialect of JUnit XML. These are the real ones, started by the config that init writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { project, repository } from '../../support/project.js';

const manifest = (test) => JSON.stringify({ type: 'module', scripts: { test } });
const sums = (imports, skip) => `${imports}
describe('sums', () => {
  it('adds <b> & more', () => {});
  it('carries', () => { throw new Error('\\x1b[31mOff by one\\x1b[0m'); });
  ${skip};
});`;

const runners = {
  'node:test': {
    files: {
      'package.json': manifest('node --test --test-reporter=spec *.test.js'),
      'sum.test.js': sums("import { describe, it } from 'node:test';", "it('rounds', { skip: 'not yet' }, () => {})"),
      'empty.test.js': '',
    },
    name: 'sum.test.js › sums › carries',
  },
  Vitest: {
    modules: path.join(import.meta.dirname, 'runners/node_modules'),
    files: {
      'package.json': manifest('vitest'),
      'sum.test.js': sums("import { describe, it } from 'vitest';", "it.skip('rounds', () => {})"),
    },
    name: 'sum.test.js › sums > carries',
  },
  'Playwright Test': {
    modules: path.join(repository, 'node_modules'),
    files: {
      'package.json': manifest('playwright test'),
      'sum.test.js': sums(
        "import { test as it } from '@playwright/test'; const { describe } = it;",
        "it('rounds', () => it.skip(true, 'not yet'))",
      ),
    },
    name: 'sum.test.js › sums › carries',
  },
  pytest: {
    files: {
      'pytest.ini': '',
      'test_sum.py': `import pytest
def test_adds(): pass
def test_carries(): raise Exception("\\x1b[31mOff by one")
@pytest.mark.skip(reason="not yet")
def test_rounds(): pass
`,
    },
    name: 'test_sum › test_carries',
  },
};

for (const [runner, { files, modules, name }] of Object.entries(runners)) {
  it(`init finds ${runner}, and verify names its test that fails`, async () => {
    const folder = project(files);
    if (modules) fs.symlinkSync(modules, folder.at('node_modules'));
    await folder.run(['init']);
    assert.ok(!fs.existsSync(folder.at('qa/specs')));
    const PATH = `${path.join(repository, '.tools/python/bin')}:${process.env.PATH}`;
    const { code, json, stderr } = await folder.run(['verify', '--quick', '--json'], { PATH });
    const [{ passed, failed, skipped, tests } = {}] = json.suites ?? [];
    assert.deepEqual([code, passed, failed, skipped], [1, 1, 1, 1], stderr);
    const failure = tests.find(({ verdict }) => verdict === 'fail');
    assert.equal(failure.name, name);
    assert.match(failure.message, /Off by one/);
    assert.deepEqual(
      json.findings.map(({ rule }) => rule),
      ['test', 'skip'],
    );
    assert.ok(json.findings[0].message.includes(name));
  });
}
