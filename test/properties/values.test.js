// The app and the databases hold the original of each text, so nothing of ours decides what "the same" is.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { DatabaseSync } from 'node:sqlite';
import { buffer } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import vm from 'node:vm';
import { query } from 'json-p3';
import { stringify } from 'yaml';
import { argumentCode } from '../../src/render/code.ts';
import { fillJson, fillPattern } from '../../src/steps/template.ts';
import { withProject } from '../render/harness.js';
import { startPostgres } from '../support/postgres.js';
import { project, spec } from '../support/project.js';
import { anyText, forAll, portableText, sample } from './cases.js';

describe('any text, NUL and half an emoji included', () => {
  const as = (json) => () => ({ json, typed: true });

  it('is the same in JSON, inside a string and outside one', () =>
    forAll(500, anyText, (text) => {
      const filled = fillJson('{"it\'s \\"": "<${v}>", "${v}!": ${v}}', as(text));
      assert.deepEqual(JSON.parse(filled), { 'it\'s "': `<${text}>`, [`${text}!`]: text });
    }));

  it('is the same in a pattern and in a JSONPath', () =>
    forAll(500, anyText, (text) => {
      assert.equal(new RegExp(fillPattern('^a${v}', as(text))).exec(`a${text}b`)?.[0], `a${text}`);
      // The JSONPath library refuses a control character that has no short escape, which blocks the step.
      const whole = text.toWellFormed().replace(/[^\P{Cc}\t\n\r]/gu, '');
      for (const path of ["$[?@ == '${v}']", '$[?@ == "${v}"]', '$[?@ == ${v}]'])
        assert.deepEqual(query(fillJson(path, as(whole)), [`${whole}!`, whole]).values(), [whole]);
    }));

  it('is the same in the code of a rendered test', () =>
    forAll(300, anyText, (text) => {
      const code = `JSON.stringify(${argumentCode({ [text]: [text] })})`;
      assert.equal(vm.runInThisContext(code), JSON.stringify({ [text]: [text] }));
    }));
});

const texts = ["it's $HOME * `id`  \\", ...(await sample(portableText, 24))];

/** Answers 204 only when what it was sent is the text of that number. */
async function sameness(request, response) {
  const content = await buffer(request);
  const url = new URL(request.url, 'http://app.test');
  const [, way, number, segment = ''] = url.pathname.split('/');
  const body = new Response(content, { headers: { 'content-type': request.headers['content-type'] ?? '' } });
  const received = {
    path: () => decodeURIComponent(segment).slice(1),
    query: () => url.searchParams.get('v'),
    json: () => JSON.parse(content).v,
    form: () => new URLSearchParams(content.toString()).get('v'),
    multipart: async () => (await body.formData()).get('v').slice(1),
    body: () => content.toString().slice(1),
  };
  if (way === 'text') return response.end(JSON.stringify({ v: texts[number] }));
  const got = await received[way]();
  response.writeHead(got === texts[number] ? 204 : 409).end(JSON.stringify(got));
}

const take = (at) => [`Send GET /text/${at}`, 'Save json `$.v` as v'];
const requests = (at) =>
  [
    `Send GET /path/${at}/-\${v}`,
    `Send GET /query/${at}?v=\${v}&w=1`,
    `Send POST /json/${at} with json \`{"v": "\${v}"}\``,
    `Send POST /form/${at} with form "v=\${v}&w=1"`,
    `Send POST /multipart/${at} with form "v=-\${v}" and header "Content-Type: multipart/form-data"`,
    `Send POST /body/${at} with body "-\${v}"`,
  ].flatMap((step) => [step, 'Expect status is 204']);
const queries = (at) => [
  `Query \`select id from texts where id = ${at} and v = \${v} /* ' */ and '<''' || v || '>' = '<''\${v}>'\``,
  'Expect row count is at least 1',
];
const scripts = [
  'printf %s ${v}',
  'printf %s "${v}"',
  "printf %s '${v}'",
  'a="$(printf %s ${v}.)"; printf %s "\\${a%.}"',
  "# it's a comment\n  printf %s ${v}",
];
const commands = (at) => [
  `Run:\n  \`\`\`\n${scripts.map((script) => `  { ${script}; } | cmp - texts/${at} || exit 1`).join('\n')}\n  \`\`\``,
  'Expect exit code is 0',
];

describe('any text that UTF-8 can carry', () => {
  const server = http.createServer((request, response) =>
    sameness(request, response).catch((error) => response.writeHead(400).end(error.message)),
  );
  let postgres;
  before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    postgres = await startPostgres();
  });
  after(() => Promise.all([server.close(), postgres?.stop()]));

  const rows = (decode) => texts.map((text, at) => `(${at}, ${decode(Buffer.from(text).toString('hex'))})`).join(', ');
  const table = (decode) => `create table texts (id int, v text); insert into texts values ${rows(decode)}`;
  const projectOf = (scenarios, database = 'sqlite:app.db') => {
    const folder = project({
      'proofgate.yml': stringify({
        app: { url: `http://127.0.0.1:${server.address().port}`, ready: '/text/0' },
        database,
      }),
      'spec.md': spec(scenarios),
      ...Object.fromEntries(texts.map((text, at) => [`texts/${at}`, text])),
    });
    using sqlite = new DatabaseSync(folder.at('app.db'));
    sqlite.exec(table((hex) => `cast(x'${hex}' as text)`));
    return folder;
  };
  const each = (steps) => Object.fromEntries(texts.map((_, at) => [`Text ${at}`, [...take(at), ...steps(at)]]));
  const assertPassed = ({ json, stderr }) => {
    assert.equal(json?.scenarios.length, texts.length, stderr);
    for (const [at, { verdict, steps, blockedBy }] of json.scenarios.entries()) {
      const stopped = steps.find(({ status }) => status !== 'passed');
      assert.equal(
        verdict,
        'pass',
        `${JSON.stringify(texts[at])} in ${stopped?.text}: ${blockedBy?.reason ?? stopped?.actual}`,
      );
    }
  };

  it('reaches an app, SQLite and a shell as it is, and again from the curl commands of the proof', async () => {
    const folder = projectOf(each((at) => [...requests(at), ...queries(at), ...commands(at)]));
    const outcome = await folder.verify();
    assertPassed(outcome);
    const replays = outcome.json.scenarios
      .flatMap(({ steps }) => steps.slice(1))
      .flatMap(({ exhibits }) => exhibits.flatMap(({ curl }) => curl ?? []));
    assert.equal(replays.length, texts.length * 6);
    // As a reader finds them, in a file that has no control characters.
    const transcripts = folder
      .filesIn('out/spec/api')
      .map((name) => folder.read(`out/spec/api/${name}`))
      .join('');
    for (const curl of replays) assert.ok(transcripts.includes(curl), `Not in a transcript: ${JSON.stringify(curl)}`);
    folder.write(
      'replay.sh',
      replays.map((curl) => `${curl} -s --noproxy '*' -o /dev/null -w '%{http_code}\\n'`).join('\n'),
    );
    const { stdout } = await promisify(execFile)('sh', [folder.at('replay.sh')]);
    assert.deepEqual(
      replays.filter((_, at) => stdout.split('\n')[at] !== '204'),
      [],
    );
  });

  it('reaches PostgreSQL as it is', async () => {
    await postgres.query(table((hex) => `convert_from('\\x${hex}', 'UTF8')`));
    assertPassed(await projectOf(each(queries), postgres.url).verify());
  });

  it('reaches an app, SQLite and a shell as it is from a rendered test', async () => {
    const some = texts.slice(0, Math.ceil(texts.length / 3));
    const steps = some.flatMap((_, at) => [...take(at), ...requests(at), ...queries(at), ...commands(at)]);
    await withProject(projectOf({ All: steps }), async ({ scenarios, render, runAll }) => {
      const [ran] = await runAll([render(scenarios[0])]);
      assert.equal(ran.outcome, 'passed', ran.reason ?? ran.message);
    });
  });
});
