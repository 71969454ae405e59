import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { repository, spec } from '../../support/project.js';
import { shop } from './shop.js';

it('gives an agent a session, lint and single scenarios, through the official client', async (t) => {
  const folder = shop({ 'spec.md': spec({ opens: ['Open /', 'Expect heading "Shop" is visible'] }) });
  const client = new Client({ name: 'test', version: '1' });
  const args = [path.join(repository, 'dist/cli.js'), 'try', '--mcp'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder.root }));
  t.after(() => client.close());
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  const statuses = async (...steps) =>
    (await call('try_steps', { steps })).structuredContent.steps.map(({ status }) => status);

  const { tools } = await client.listTools();
  assert.deepEqual(tools.map(({ name }) => name).sort(), ['lint', 'look', 'run_scenario', 'try_steps']);
  assert.deepEqual(await statuses('Open /', 'Click button "New"', 'Reload'), ['passed', 'failed']);
  assert.deepEqual(await statuses('Click button "Keep the note"'), ['passed']);
  assert.match((await call('look')).content[0].text, /text "Kept"/);
  assert.equal((await call('look', { as: 'screenshot' })).content[0].mimeType, 'image/png');

  assert.notDeepEqual(await statuses('Run `touch ran`'), ['passed']);
  assert.equal(fs.existsSync(folder.at('ran')), false);

  const verdict = async () => (await call('run_scenario', { spec: 'spec.md', id: 'VS-1' })).structuredContent.verdict;
  assert.equal(await verdict(), 'pass');
  folder.write('spec.md', spec({ opens: ['Open /', 'Expect heading "Store" is visible'] }));
  assert.equal(await verdict(), 'fail');

  folder.write('spec.md', spec({ opens: ['Open /${nowhere}'] }));
  assert.match((await call('lint')).content[0].text, /nowhere/);
  assert.equal((await call('run_scenario', { spec: 'gone.md', id: 'VS-1' })).isError, true);
});
