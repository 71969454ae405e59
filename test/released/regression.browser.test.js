import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { playwrightTest } from '../support/playwright-test.js';
import { repository } from '../support/project.js';
import { sampleApp } from './sample-app.js';

function appWithRegressionTest() {
  const app = sampleApp();
  app.add('regression');
  fs.symlinkSync(path.join(repository, 'node_modules'), app.at('node_modules'));
  return app;
}

describe('the released regression test', () => {
  it('fails on the faulty app, at the expectation of the bug', async () => {
    const { code, output } = await playwrightTest(appWithRegressionTest().root);
    assert.equal(code, 1, output);
    assert.match(output, /› Expect column "status" is "pending"[\s\S]*1 failed/);
  });

  it('passes on the mended app', async () => {
    const app = appWithRegressionTest();
    app.add('fix');
    const { code, output } = await playwrightTest(app.root);
    assert.equal(code, 0, output);
    assert.match(output, /1 passed/);
  });

  it('keeps running beside a test that this release writes', async () => {
    const app = appWithRegressionTest();
    const released = app.read('qa/regressions/issue-1.spec.ts');
    app.write(
      'again.md',
      `The same bug again\n\n${app
        .read('qa/regressions/issue-1.md')
        .match(/^\d+\. .*$/gm)
        .join('\n')}`,
    );
    const { json, stderr } = await app.runJson(['validate', '--file', 'again.md']);
    assert.equal(json?.outcome, 'bug-confirmed', json?.reason ?? stderr);
    assert.equal(app.read('qa/regressions/issue-1.spec.ts'), released);

    assert.match((await playwrightTest(app.root)).output, /2 failed/);
    app.add('fix');
    assert.match((await playwrightTest(app.root)).output, /2 passed/);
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
