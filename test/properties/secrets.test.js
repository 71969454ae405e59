import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { Redactor } from '../../src/core/text/redaction.ts';
import { config, project, spec } from '../support/project.js';
import { forAll, joined, seed } from './cases.js';
import { echoes, secretsIn } from './secret-spellings.js';

const letters = fc.stringMatching(/^[A-Za-z0-9]{4,12}$/);
const marks = joined(fc.constantFrom(...'+/=&?#%"\'\\<>~ _-.:@$é日😀'), 3);
const secret = fc.tuple(letters, marks, letters, marks, letters).map((parts) => parts.join(''));

test('the search finds each spelling, and the redactor leaves none', () =>
  forAll(25, secret, (value) => {
    const redactor = new Redactor();
    redactor.declare('KEY', value);
    for (const spelling of echoes(value)) {
      assert.deepEqual(secretsIn(spelling, [value]), [value], spelling);
      const redacted = redactor.text(`a ${spelling} b`);
      assert.deepEqual(secretsIn(redacted, [value]), [], redacted);
      assert.equal(redactor.text(redacted), redacted);
    }
  }));

test('no secret is in any file of a proof, or in its name, or in what is printed', async () => {
  const values = [
    'sk9Live4Plain7Token',
    ...(await fc.sample(
      secret.filter(({ length }) => length > 16),
      { seed, numRuns: 2 },
    )),
  ];
  const env = Object.fromEntries(values.map((value, at) => [`KEY_${at}`, value]));
  const names = Object.keys(env);
  const folder = project({
    'proofgate.yml': config({
      app: {
        start: `"${process.execPath}" "${path.join(import.meta.dirname, 'leaky-app.js')}"`,
        env: Object.fromEntries(names.map((name) => [name, `\${secrets.${name}}`])),
      },

      secrets: names,
      audits: ['console', 'requests', 'images', 'tap-targets'],
      evidence: { video: false, viewports: ['phone'] },
    }),
    'spec.md': spec({
      Requests: [
        'Send POST /text/${secrets.KEY_1}?v=${secrets.KEY_2} with json `{"a": "${secrets.KEY_1}"}` and login "u:${secrets.KEY_2}"',
        'Save body as all',
        'Send POST /json with form "a=${all}"',
        'Expect json `$..*` exists',
        'Download /file',
        'Expect download name exists',
      ],
      Rows: ['Query `select *, ${secrets.KEY_1} from leaks`', 'Expect row count is at least 1'],
      Command: ['Run `printf %s ${secrets.KEY_1} | base64; env | grep ^KEY_`', 'Expect output matches `KEY`'],
      Mail: ['Send GET /mail', 'Wait for email to "b@app.test"', 'Expect email text exists'],
      Page: ['Open /away', 'Screenshot "${secrets.KEY_0}"', 'Expect url contains "/page"'],
      Failure: ['Send GET /text', 'Expect body is "${secrets.KEY_2}"'],
    }),
  });
  const { json, stdout, stderr } = await folder.verify([], env);
  assert.deepEqual(
    json?.scenarios.map(({ verdict }) => verdict),
    ['pass', 'pass', 'pass', 'pass', 'pass', 'fail'],
    stderr,
  );
  const files = folder.filesIn('out');
  const contents = {
    stdout,
    stderr,
    names: files.join('\n'),
    ...Object.fromEntries(files.map((name) => [name, folder.read(`out/${name}`, null)])),
  };
  const leaks = Object.entries(contents).flatMap(([name, content]) =>
    secretsIn(content, values).map((value) => `${value} in ${name}`),
  );
  assert.deepEqual(leaks, []);
  assert.ok(!contents.names.toLowerCase().includes(values[0].toLowerCase()), contents.names);
  assert.equal((await folder.run(['check-proof', 'out'])).code, 1);
});
