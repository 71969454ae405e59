import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { parse } from 'yaml';
import { readCoverageReport } from '../../../src/run/coverage/report-formats.ts';
import { changedProject } from '../../support/change.js';
import { config, repository, spec } from '../../support/project.js';
import { marked } from './marked.js';

const asking = (...more) => spec({ Asks: ['Send GET /?amount=1', 'Expect status is 200', ...more] });

const server = (added = '') => `import http from 'node:http';
import { price } from './price.ts';
http.createServer((request, response) => {${added}
  response.end(price({ amount: 1 }));
}).listen(Number(process.env.PORT), '127.0.0.1');
`;
const price = (added = '') => `export function price({ amount }: { amount: number }): string {${added}
  return String(amount);
}
`;
const edits = {
  'server.mjs': server(`
  response.setHeader('x-new', 'reached');
  if (request.url === '/never') {
    // Nothing asks for this.
    response.statusCode = 410; // missed

    return response.end(); // missed
  }`),
  'price.ts': price(`
  type Unit =
    | 'euro';
  if (amount > 100) {
    return 'much'; // missed
  } else {
    amount += 0;
  }`),
  'types.ts': 'export interface Order {\n  amount: number;\n}\n',
  'worker.py': 'print(1)\n',
};
const nodeChange = (settings, more = {}, steps = []) =>
  changedProject(
    {
      'proofgate.yml': config({ specs: 'spec.md', app: { start: 'node server.mjs' }, ...settings }),
      'spec.md': asking(...steps),
      'server.mjs': server(),
      'price.ts': price(),
    },
    { ...edits, ...more },
  );
const missed = [
  { file: 'price.ts', from: 5, to: 5 },
  { file: 'server.mjs', from: 7, to: 9 },
];

it('lists exactly the new branches of a Node server that a signal ends, and says what was not measured', async () => {
  const change = nodeChange({}, { 'unused.js': '// Nobody imports this.\nconsole.log(1);\n' });
  const { json, stderr } = await change.verify();
  assert.deepEqual(json.untested, [...missed, { file: 'unused.js', from: 2, to: 2 }]);
  assert.deepEqual([json.verdict, json.notMeasured, json.notExecuted.length], ['pass', ['worker.py'], 4]);
  assert.match(stderr, /Changed, and not executed: price.ts:5, server.mjs:7-9, unused.js:2/);
});

it('judges a timed check on an app that is not measured, and fails where execution is required', async () => {
  const app = {
    start: 'echo "options: $NODE_OPTIONS" >> "$STARTS"; node server.mjs',
    env: { STARTS: '.proofgate/starts' },
  };
  const change = nodeChange({ app, coverage: { required: true } }, {}, ['Expect response time is under 20s']);
  change.write('.proofgate/starts', '');
  const { json, said } = await change.verify();
  assert.deepEqual(json.untested, missed);
  assert.match(said, /^1 .*nothing executed price.ts:5, server.mjs:7-9\.\n.*not measured: worker.py/);
  assert.deepEqual(
    change
      .read('.proofgate/starts')
      .trim()
      .split('\n')
      .map((line) => line.includes('node-meter')),
    [false, true],
  );
});

it('gives up measuring an app that it disturbs, and passes', async () => {
  const start = `node --permission --allow-fs-read=. -e 0 && node -e "process.exit(process.listenerCount('SIGTERM'))" && node server.mjs`;
  const { json, said } = await nodeChange({ app: { start } }).verify();
  assert.deepEqual(
    [json.verdict, json.untested, json.notMeasured],
    ['pass', [], ['price.ts', 'server.mjs', 'worker.py']],
    said,
  );
});

it('counts what only the comparison executes, and a line that any shard does', async () => {
  const guarded = server("\n  if (request.url.includes('tax')) {\n    response.setHeader('x-tax', '1');\n  }");
  const change = changedProject(
    {
      'proofgate.yml': config({ specs: 'spec.md', compare: true, app: { start: 'node server.mjs' } }),
      'spec.md': spec({ One: ['Send GET /1', 'Expect status is 200'], Two: ['Send GET /2', 'Expect status is 200'] }),
      'qa/journeys/tax.md': '- Send GET /tax\n- Expect status is 200\n',
      'server.mjs': server(),
      'price.ts': price(),
    },
    { 'server.mjs': guarded },
  );
  const parts = ['1', '2'].map((index) => `.proofgate/part-${index}`);
  const untested = [];
  for (const [index, out] of parts.entries())
    untested.push((await change.verify('--shard', `${index + 1}/2`, '--out', out)).json.untested.length);
  const { json } = await change.run(['merge', ...parts, '--json']);
  assert.deepEqual([untested, json.untested], [[0, 1], []]);
});

/** The config under this heading of the docs. */
function recipe(heading) {
  const page = fs.readFileSync(path.join(repository, 'docs/coverage.md'), 'utf8');
  return parse(/```yaml\n(.*?)```/s.exec(page.split(`### ${heading}\n`)[1])[1]);
}

const python = (added = '') => `import os
from http.server import BaseHTTPRequestHandler, HTTPServer
class Handler(BaseHTTPRequestHandler):
    def do_GET(self):${added}
        self.send_response(200)
        self.end_headers()
HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
`;
// Without net/http, which takes half a minute to compile on a new machine.
const go = (added = '') => `package main

import ("os"; "os/signal"; "syscall"; "net")

func answer(connection net.Conn) {
	request := make([]byte, 4096)
	length, _ := connection.Read(request)
	_ = length${added}
	connection.Write([]byte("HTTP/1.1 200 OK\\r\\nConnection: close\\r\\nContent-Length: 0\\r\\n\\r\\n"))
	connection.Close()
}

func main() {
	listener, _ := net.Listen("tcp", "127.0.0.1:" + os.Getenv("PORT"))
	go func() { for { connection, _ := listener.Accept(); answer(connection) } }()
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	<-stop
}
`;
const runtimes = {
  Python: [
    { 'server.py': python(), '.coveragerc': '[run]\nparallel = true\nsigterm = true\n' },
    { 'server.py': python('\n        if self.path == "/never":\n            self.path = "/" # missed') },
  ],
  Go: [
    { 'main.go': go(), 'go.mod': 'module example.test/shop\n\ngo 1.22\n' },
    { 'main.go': go('\n\tif length > 9000 {\n\t\tlength = 0 // missed\n\t}') },
  ],
};

for (const [name, [files, edited]] of Object.entries(runtimes)) {
  it(`the recipe for ${name} lists its new branch`, async () => {
    const { app, coverage } = recipe(name);
    const tools = ['python', 'go'].map((tool) => path.join(repository, '.tools', tool, 'bin'));
    const change = changedProject(
      { 'proofgate.yml': config({ specs: 'spec.md', app, coverage }), 'spec.md': asking(), ...files },
      edited,
    );
    const env = {
      PATH: [...tools, process.env.PATH].join(':'),
      CGO_ENABLED: '0',
      GOFLAGS: '-buildvcs=false',
      GOCACHE: path.join(repository, 'node_modules/.cache/go'),
    };
    const { json, stderr } = await change.run(['verify', '--base', 'main', '--json'], env);
    assert.deepEqual([json.verdict, json.untested, json.notMeasured], ['pass', marked(edited), []], stderr);
  });
}

it('reads Cobertura, and takes no report that is older than the file', async () => {
  const lines = '<lines><line number="1" hits="0"/></lines>';
  const report = `<coverage><sources><source>/app</source></sources><packages><class filename="worker.py">${lines}</class></packages></coverage>`;
  assert.deepEqual(readCoverageReport(report), [{ path: '/app/worker.py', lines: [[1, false]] }]);
  const change = nodeChange({ coverage: { reports: '.proofgate/old.xml' } });
  change.write('.proofgate/old.xml', report);
  fs.utimesSync(change.at('.proofgate/old.xml'), 1, 1);
  const { json } = await change.verify();
  assert.match(json.notExecuted.find(({ file }) => file === 'worker.py').why, /old.xml is older than worker.py/);
});
