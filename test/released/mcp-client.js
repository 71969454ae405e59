import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { repository } from '../support/project.js';

/** A client of `proofgate mcp`, which serves the folder's `state`. */
export async function connectToMemory(t, folder) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [path.join(repository, 'dist/cli.js'), 'mcp', '--state', 'state'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder.root }));
  t.after(() => client.close());
  return {
    listTools: async () => (await client.listTools()).tools,
    callTool: async (name) => JSON.parse((await client.callTool({ name, arguments: {} })).content[0].text),
  };
}
