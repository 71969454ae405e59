import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { config, project, spec } from '../support/project.js';

const holds = ['Send GET /me', 'Expect status is 200'];
const sha256 = (content) => createHash('sha256').update(content).digest('hex');

describe('the proof folder', () => {
  const hostile = '<script>alert(1)</script> ``` ]]> | [x](http://a.invalid) \u001b[31m ##[error]';
  let folder;
  let outcome;
  before(async () => {
    const scenarios = {
      'All <b>kinds</b> | of evidence': [
        'Covers: REQ-001',
        'Send POST /notes?now=1&text=hello',
        'Expect status is 201',
        'Query `select text from notes`',
        'Expect column "text" is "hello"',

        'Send POST /mail with json `{"to": "${email}", "subject": "Welcome", "text": "Dear Ada"}`',
        'Wait for email to "${email}"',
        'Expect email text contains "Ada"',
        'Run `echo done`',
        'Expect output is "done"',
      ],
      'Hostile text': ['Covers: REQ-002', 'Send GET /hostile.txt', 'Expect body is "plain"'],
      Prose: [...holds, 'Expcet status is 200'],
    };
    folder = project({
      'proofgate.yml': config(),
      'public/hostile.txt': `\n::error::${hostile}`,
      'spec.md': spec(scenarios, '## Requirements\n- REQ-001: One\n- REQ-002: Two\n'),
    });
    outcome = await folder.verify();
  });

  it('holds the result that --json prints, and every file that it cites', () => {
    assert.deepEqual(JSON.parse(folder.read('out/result.json')), outcome.json);
    assert.deepEqual(outcome.json.coverage[0].evidence, [
      'spec/api/VS-1.txt',
      'spec/db/VS-1.txt',
      'spec/mail/VS-1/messages.txt',
      'spec/static/VS-1.txt',
    ]);
    const claims = outcome.json.scenarios.flatMap(({ steps }) => steps).filter(({ expectation }) => expectation);
    assert.equal(claims.length, 6);
    for (const { expected, actual, evidence } of claims)
      assert.ok(folder.read(`out/${evidence[0]}`).includes(`expected: ${expected}`) && actual);
    assert.deepEqual(
      Object.keys(JSON.parse(folder.read('out/manifest.json')).files).sort(),
      folder.filesIn('out').filter((name) => name !== 'manifest.json'),
    );
  });

  it('has a report with the evidence inline, the coverage and what was not executed', () => {
    const report = folder.read('out/proof-report.md');
    for (const part of [
      '# Proof report: fail',
      "curl -i -X POST 'http://127.0.0.1:",
      'HTTP 201',
      'select text from notes',
      '"hello"',
      'Subject: Welcome',
      'Replay: `proofgate verify spec.md --only VS-1`',
    ]) {
      assert.ok(report.includes(part), part);
    }
    assert.match(report, /\| REQ-001 \| One \| proven \| VS-1 \| \[spec\/api\/VS-1.txt\]/);
    assert.match(report, /## Not executed\n\n.*Expcet status is 200.*Did you mean: Expect status is 200/);
  });

  it('keeps hostile text as text in markdown, JUnit and the log', () => {
    const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
    const parsed = nodes(fromMarkdown(folder.read('out/proof-report.md')));
    assert.deepEqual(
      parsed.filter(({ type, url }) => type === 'html' || url?.includes('invalid')),
      [],
    );
    const junit = folder.read('out/junit.xml');
    assert.match(junit, /<testsuites name="proofgate" tests="3" failures="1" errors="1" skipped="0"/);
    assert.ok(junit.includes('&lt;script&gt;') && !junit.includes('\u001b') && !junit.includes(']]>'));
    assert.doesNotMatch(outcome.stderr, /^\s*::|##\[/m);
  });

  /** Changes a file of a copy of the proof, and its hash in the manifest if asked to. */
  async function checkAfter(edits, rehash) {
    const copy = project();
    fs.cpSync(folder.at('out'), copy.at('out'), { recursive: true });
    const manifest = JSON.parse(copy.read('out/manifest.json'));
    for (const [name, edit] of Object.entries(edits)) {
      const content = edit(copy.read(`out/${name}`));
      if (content === undefined) fs.rmSync(copy.at(`out/${name}`));
      else copy.write(`out/${name}`, content);
      if (rehash) manifest.files[name] = content && sha256(content);
    }
    if (rehash) copy.write('out/manifest.json', JSON.stringify(manifest));
    const { code, json } = await copy.run(['check-proof', 'out', '--json']);
    return [code, json.problems.join('\n')];
  }
  const toPass = (text) =>
    text.replace(/"verdict": ?"fail"/g, '"verdict":"pass"').replace(/"status": ?"failed"/g, '"status":"passed"');

  it('check-proof gives an intact proof the exit code of its verdict, and 4 to none', async () => {
    assert.deepEqual(await checkAfter({}), [1, '']);
    assert.equal((await folder.run(['check-proof', 'nowhere'])).code, 4);
  });

  const forgeries = {
    'a changed file': [{ 'spec/api/VS-2.txt': (text) => `${text} ` }, false, /VS-2.txt has changed/],
    'a missing file': [{ 'spec/db/VS-1.txt': () => undefined }, false, /VS-1.txt is missing/],
    'a missing manifest': [{ 'manifest.json': () => undefined }, false, /manifest.json is missing/],
    'a cited file dropped from the manifest too': [
      { 'spec/db/VS-1.txt': () => undefined },
      true,
      /is cited, and is not in the manifest/,
    ],
    'changed evidence with a new hash': [
      { 'spec/api/VS-1.txt': (text) => text.replace('201', '500') },
      true,
      /not the file that the run wrote/,
    ],
    'a changed verdict with a new hash': [
      { 'result.json': toPass },
      true,
      /The verdict in result.json does not follow/,
    ],
    'a changed step in the observations too': [
      { 'result.json': toPass, 'observations.json': toPass },
      true,
      /spec.md:\d+ is "passed", which does not follow/,
    ],
  };
  for (const [title, [edits, rehash, message]] of Object.entries(forgeries)) {
    it(`check-proof exits 6 for ${title}`, async () => {
      const [code, problems] = await checkAfter(edits, rehash);
      assert.equal(code, 6);
      assert.match(problems, message);
    });
  }
});

describe('--out', () => {
  it('replaces its own files and no others, and only with a complete proof', async () => {
    const folder = project({
      'proofgate.yml': config(),
      'spec.md': spec({ a: holds, b: holds }),
      'out/notes.md': 'mine',
      'outside.txt': 'mine',
    });
    await folder.verify();
    folder.write('out/spec/api/mine.txt', 'mine');
    const manifest = JSON.parse(folder.read('out/manifest.json'));
    folder.write(
      'out/manifest.json',
      JSON.stringify({ ...manifest, files: { ...manifest.files, '../outside.txt': sha256('mine') } }),
    );
    const earlier = folder.filesIn('out');

    folder.write('spec.md', spec({ a: ['Send GET /${nothing}'] }));
    assert.equal((await folder.verify()).code, 2);
    assert.deepEqual(folder.filesIn('out'), earlier);

    folder.write('spec.md', spec({ a: holds }));
    assert.equal((await folder.verify()).code, 0);
    assert.deepEqual(
      folder.filesIn('out'),
      earlier.filter((name) => name !== 'spec/api/VS-2.txt'),
    );
    assert.equal(folder.read('outside.txt'), 'mine');
  });

  it('gives specs of the same name a folder each', async () => {
    const files = { 'docs/a/spec.md': spec({ a: holds }), 'docs/b/spec.md': spec({ a: holds }) };
    const { json } = await project({ 'proofgate.yml': config({ specs: 'docs/*/spec.md' }), ...files }).run([
      'verify',
      '--json',
    ]);
    assert.deepEqual(
      json.scenarios.map(({ steps }) => steps[1].evidence),
      [['a-spec/api/VS-1.txt'], ['b-spec/api/VS-1.txt']],
    );
  });
});

describe('secrets', () => {
  const secret = `p@ss "w/rd" & 'é' <9>`;

  it('appear in no output, in any spelling', async () => {
    const steps = [
      'Send GET /token.json',
      'Save json `$.token` as token',
      'Send GET /echo with header "Authorization: Bearer ${token}"',

      'Send POST /echo?p=${secrets.PASS} with json `{"p": "${secrets.PASS}"}` and with login "ada:${secrets.PASS}"',
      'Expect json `$.json.p` is "${secrets.PASS}"',

      'Send GET /login?as=${secrets.SESSION}',
      'Send GET /login?as=c00kie-value-77',
      'Send GET /log?text=${secrets.PASS}',
      'Send POST /notes?now=1&text=${secrets.PASS}',

      'Query `select text from notes`',
      'Run `printf "x%s" ${secrets.PASS} | base64; echo redis://u:url-pa55word@host`',

      'Open /echo?p=${secrets.PASS}',
      'Expect text of css `body` is "no" within 100ms',
      'Send GET /echo with header "X-Api-Key: literal-k3y-123"',
    ];
    const folder = project({
      'proofgate.yml': config({ secrets: ['PASS', 'SESSION'] }),
      'public/token.json': '{"token": "issued-t0ken-42"}',
      'spec.md': spec({ a: steps }),
    });
    const { code, stdout, stderr } = await folder.verify([], { PASS: secret, SESSION: 'passed' });
    assert.equal(code, 1, stderr);
    assert.equal(JSON.parse(stdout).scenarios[0].steps[0].status, 'passed');
    const base64 = (text) => Buffer.from(text).toString('base64').slice(8, 24);
    const spellings = [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      'w/rd',
      'w%2Frd',
      base64(`ada:${secret}`),
      base64(`x${secret}`),
    ];
    const outputs = [
      ['stdout', stdout],
      ['stderr', stderr],
      ...folder.filesIn('out').map((name) => [name, folder.read(`out/${name}`)]),
    ];
    for (const [name, text] of outputs) {
      for (const leak of [...spellings, 'issued-t0ken-42', 'url-pa55word', 'literal-k3y-123'])
        assert.ok(!text.includes(leak), `${name} has ${leak}`);
      assert.doesNotMatch(text, /sid=c00kie/, name);
    }
    assert.equal((await folder.run(['check-proof', 'out'])).code, 1);
  });

  it('are named in a curl command that sends the same request again', async (t) => {
    const requests = [];
    const server = http.createServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString();
      const { method, url, headers } = request;
      const type = headers['content-type']?.split(';')[0];
      const content = /urlencoded/.test(type) ? [...new URLSearchParams(body)] : body.replace(/^--.*/gm, '--');
      requests.push({
        method,
        url,
        type,
        content,
        authorization: headers.authorization,
        cookie: headers.cookie,
        note: headers['x-note'],
      });
      response.setHeader('set-cookie', 'sid=s3ssion-cookie').end();
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.after(() => server.close());
    const steps = [
      'Send PUT /a?list[0]=1 with json `{"text": "it\'s $HOME \\"quoted\\""}` and with header "Authorization: Bearer ${secrets.PASS}"',
      'Send POST /b with form "user=ada&password=${secrets.PASS}" and with login "ada:${secrets.PASS}" and with header "X-Note: `id`"',
      'Send POST /c with file "note.txt" as "upload" and with form "title=@home"',
      'Send DELETE /d with body "@not-a-file"',
      'Expect status is 200',
    ];
    const folder = project({ 'proofgate.yml': 'secrets: [PASS]', 'note.txt': 'hello', 'spec.md': spec({ a: steps }) });
    const { json } = await folder.verify(['--url', `http://127.0.0.1:${server.address().port}`], { PASS: secret });
    const sent = requests.splice(0).slice(1);
    const commands = json.scenarios[0].steps.flatMap(({ exhibits }) => exhibits.map(({ curl }) => curl));
    for (const command of commands) {
      assert.ok(folder.read('out/proof-report.md').includes(command));
      await promisify(execFile)('sh', ['-c', command], {
        env: { PATH: process.env.PATH, PASS: secret, COOKIE_SID: 's3ssion-cookie' },
      });
    }
    assert.equal(sent.length, 4);
    assert.deepEqual(requests, sent);
  });
});
