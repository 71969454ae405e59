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
  it('fails at the expectation of the bug until it is mended, beside a test that this release writes', async () => {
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

    const faulty = await playwrightTest(app.root);
    assert.equal(faulty.code, 1, faulty.output);
    assert.match(faulty.output, /issue-1\.spec\.ts.*› Expect column "status" is "pending"[\s\S]*2 failed/);
    app.add('fix');
    const mended = await playwrightTest(app.root);
    assert.equal(mended.code, 0, mended.output);
    assert.match(mended.output, /2 passed/);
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
