import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { eventsOf, sendEvents } from '../support/message-stream.js';

/** A Messages API on loopback that answers every request by submitting `plan`. `calls` has each one's key and model. */
export async function startMessagesApi(t, plan) {
  const calls = [];
  const server = http.createServer(async (request, response) => {
    const { model } = await json(request);
    calls.push({ key: request.headers.authorization?.replace('Bearer ', ''), model });
    const message = {
      id: `msg_${calls.length}`,
      type: 'message',
      role: 'assistant',
      model,
      stop_reason: 'tool_use',
      content: [{ type: 'tool_use', id: `toolu_${calls.length}`, name: 'submit_plan', input: plan }],
      usage: { input_tokens: 12_000, output_tokens: 1000 },
    };
    sendEvents(response, eventsOf(message));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { calls, url: `http://127.0.0.1:${server.address().port}` };
}
