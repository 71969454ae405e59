import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import vm from 'node:vm';
import { projectWith } from './project-copy.js';

const source = {
  'src/cli/cli.ts': `
    import { parse } from 'yaml';
    console.log(parse('a: 1').a);
    await import('../app/servers.ts');`,
  'src/app/servers.ts': `
    import pg from 'pg';
    import smtp from 'smtp-server';
    console.log(typeof pg.Client, typeof smtp.SMTPServer, import.meta.dirname.endsWith('dist'));`,
  'src/actions/triage.ts': 'export {};',
  'src/actions/validate.ts': 'export {};',
  'src/actions/verify.ts': 'export {};',
  'src/runtime/database/sqlite-reader.ts': 'export {};',
  'src/run/coverage/node-meter.ts': 'export {};',
  'src/fixture/playwright.ts': 'export {};',
  'src/fixture/webdriverio.ts': 'export {};',
  'src/page/answer.entry.ts': 'Object.assign(globalThis, { answer: 42 as number });',
};

function bundled(t) {
  const project = projectWith(t, source);
  const { status, stderr } = project.node('scripts/bundle.js');
  assert.equal(status, 0, stderr);
  return project;
}

test('the bundle runs without node_modules and credits what it holds', (t) => {
  const project = bundled(t);
  fs.unlinkSync(project.at('node_modules'));

  assert.equal(project.node('dist/cli.js').stdout, '1\nfunction function true\n');
  assert.match(project.read('dist/cli.js'), /^#!\/usr\/bin\/env node\n/);
  assert.match(project.read('dist/THIRD-PARTY-NOTICES.txt'), /^pg-protocol [\d.]+\nLicence: MIT\n\nMIT License/m);

  const page = vm.createContext({ TextEncoder, TextDecoder });
  for (const file of ['page/answer', 'vendor/page/web-vitals', 'vendor/page/mediabunny']) {
    vm.runInContext(`(() => { ${project.read(`dist/${file}.js`)} })()`, page);
  }
  assert.deepEqual(
    [page.answer, typeof page.webVitals.onLCP, typeof page.Mediabunny.Output],
    [42, 'function', 'function'],
  );
});

test('check-dist names what differs, an edit touches only its own chunk, and a rebuild mends it all', (t) => {
  const project = bundled(t);
  project.write('src/app/servers.ts', `${source['src/app/servers.ts']} console.log(pg.Pool);`);
  project.write('dist/stale.js', '');
  fs.rmSync(project.at('dist/verify.js'));
  fs.chmodSync(project.at('dist/cli.js'), 0o644);

  const stale = project.node('scripts/check-dist.js');
  assert.deepEqual(stale.stderr.split('\n').slice(0, -2), [
    'dist/app-servers.js: changed',
    'dist/cli.js: not executable',
    'dist/stale.js: extra',
    'dist/verify.js: missing',
  ]);
  assert.equal(stale.status, 1);

  project.node('scripts/bundle.js');
  assert.equal(project.node('scripts/check-dist.js').status, 0);
});

test('--out does not clear a folder that holds something else', (t) => {
  const project = projectWith(t, { ...source, 'notes/mine.txt': 'keep' });
  const { status, stderr } = project.node('scripts/bundle.js', '--out', 'notes');
  assert.match(stderr, /holds files that are not a bundle/);
  assert.equal(status, 1);
  assert.deepEqual(fs.readdirSync(project.at('notes')), ['mine.txt']);
});
