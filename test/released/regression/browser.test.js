import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { repository } from '../../support/project.js';
import { hostEnvironment } from '../../support/runner.js';
import { sampleApp } from '../sample-app.js';

function appWithRegressionTest() {
  const app = sampleApp();
  app.add('regression');
  fs.symlinkSync(path.join(repository, 'node_modules'), app.at('node_modules'));
  return app;
}

function playwrightTest(app) {
  return new Promise((resolve) =>
    execFile('npx', ['playwright', 'test'], { cwd: app.root, env: hostEnvironment() }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, output: stdout + stderr }),
    ),
  );
}

describe('the released regression test', () => {
  it('fails on the faulty app, at the expectation of the bug', async () => {
    const { code, output } = await playwrightTest(appWithRegressionTest());
    assert.equal(code, 1, output);
    assert.match(output, /› Expect column "status" is "pending"[\s\S]*1 failed/);
  });

  it('passes on the mended app', async () => {
    const app = appWithRegressionTest();
    app.add('fix');
    const { code, output } = await playwrightTest(app);
    assert.equal(code, 0, output);
    assert.match(output, /1 passed/);
  });

  it('has a spec that is found beside those of the config, and runs as written', async () => {
    const { json, stderr } = await appWithRegressionTest().runJson(['lint']);
    const spec = json.specs.find(({ path }) => path === 'qa/regressions/issue-1.md');
    assert.ok(spec, stderr);
    assert.deepEqual(
      spec.scenarios[0].steps.map(({ runnable }) => runnable),
      Array(8).fill(true),
    );
  });
});
