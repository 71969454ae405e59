import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectToMemory } from './mcp-client.js';
import { fieldsOf } from './released-outputs.js';
import { assertNoneGone, surface } from './released-surface.js';
import { sampleApp } from './sample-app.js';

test('the released MCP tools have their inputs and fields', async (t) => {
  const app = sampleApp();
  app.add('state', 'state');
  const { listTools, callTool } = await connectToMemory(t, app);
  const tools = await listTools();
  for (const [name, { inputs, fields }] of Object.entries(surface('mcp-tools.json'))) {
    const tool = tools.find((candidate) => candidate.name === name);
    assert.ok(tool, `The tool ${name} is gone`);
    assertNoneGone(inputs, Object.keys(tool.inputSchema.properties ?? {}), `the inputs of ${name}`);
    assertNoneGone(fields, fieldsOf(await callTool(name)), `the answer of ${name}`);
  }
});
