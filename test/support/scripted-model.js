import assert from 'node:assert/strict';
import http from 'node:http';
import { eventsOf, sendEvents } from './message-stream.js';

/**
 * The Messages API on loopback, giving `answers` in order and then repeating the last, or what a function gives for each request. An answer is
 * `{ tools: [[name, input]], text, stop }`, `{ status, body }` or `{ events }`. A script shows how proofgate treats an answer,
 * and nothing about how a model would answer.
 */
export async function startScriptedModel(t, answers) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    const answer = Array.isArray(answers) ? (answers[requests.length] ?? answers.at(-1)) : answers(body);
    const { tools = [], text, stop, status = 200, body: raw, events, hang } = answer;
    requests.push({ ...body, authorization: request.headers.authorization, url: request.url });
    if (hang) return;
    const calls = tools.map(([name, input], index) => ({
      type: 'tool_use',
      id: `call_${requests.length}_${index}`,
      name,
      input,
    }));
    const message = {
      content: [...(text ? [{ type: 'text', text }] : []), ...calls],
      stop_reason: stop ?? (calls.length ? 'tool_use' : 'end_turn'),
      usage: {
        input_tokens: 1000,
        output_tokens: 100,
        cache_read_input_tokens: 10_000,
        cache_creation_input_tokens: 0,
      },
    };
    if (status === 200 && !raw) return sendEvents(response, events ?? eventsOf(message));
    response
      .writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' })
      .end(JSON.stringify(raw ?? message));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  return {
    requests,
    env: { ANTHROPIC_API_KEY: 'scripted-model-key', ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    /** What the tools said in the request of this index. */
    told: (index) =>
      requests[index].messages
        .at(-1)
        .content.flatMap(({ content, text }) => content?.map((block) => block.text) ?? text)
        .join('\n'),
  };
}

/** The real API refuses a conversation whose earlier part has changed. */
export function assertAppendOnly(requests) {
  for (const [index, { system, tools, messages }] of requests.entries()) {
    if (messages.length === 1) continue;
    const before = requests[index - 1];
    assert.deepEqual(
      [system, tools, messages.slice(0, before.messages.length)],
      [before.system, before.tools, before.messages],
    );
  }
}
