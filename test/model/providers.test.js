// Every test gives credentials outright and an address on loopback, so that no SDK goes looking for either.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { crc32 } from 'node:zlib';
import { openPullRequest } from '../actions/pull-request.js';
import { runStep } from '../actions/step.js';
import { answer } from '../flows/triage/repository.js';
import { eventsOf } from '../support/message-stream.js';
import { project, spec } from '../support/project.js';
import { startScriptedModel } from '../support/scripted-model.js';

const aws = {
  AWS_ACCESS_KEY_ID: 'AKIATESTTESTTEST0001',
  AWS_SECRET_ACCESS_KEY: 'aws-secret-0123456789',
  AWS_SESSION_TOKEN: 'aws-session-0123456789',
  AWS_BEARER_TOKEN_BEDROCK: undefined,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_REGION: 'eu-west-1',
};
const lines = [
  { line: 1, steps: [{ step: 'Run "greet"' }, { step: 'Expect output is "hello"', quote: 'says "hello"' }] },
];

/** Its command prints the environment, and a file in which the app has come by the secrets anyway. */
const filesWith = (...secrets) => ({
  'proofgate.yml': 'commands:\n  greet: echo hello\n  pry: env && cat found.txt\n',
  'found.txt': secrets.join('\n'),
  'spec.md': spec({
    Prose: ['The greeting says "hello"'],
    Prying: ['Run "pry"', 'Expect output contains "PATH"'],
  }),
});
const triage = (env) =>
  project({ 'issue.md': 'Bug: it is broken\n' }).run(['triage', '--file', 'issue.md', '--json'], env);

async function listen(t, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An event in AWS's binary framing: two lengths, the headers and the payload, with a checksum after each half. */
function frameOf(event) {
  const uint32 = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const checked = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);
  const header = (name, value) =>
    Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);
  const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', 'chunk')]);
  const payload = Buffer.from(JSON.stringify({ bytes: btoa(JSON.stringify(event)) }));
  return checked(checked(uint32(16 + headers.length + payload.length), uint32(headers.length)), headers, payload);
}

describe('a cloud that serves the model', { concurrency: 2 }, () => {
  it("is Bedrock by the action's input: the request is signed, and the app gets none of the credentials", async (t) => {
    const requests = [];
    const bedrock = http.createServer(async (request, response) => {
      requests.push({ url: request.url, headers: request.headers, body: await json(request) });
      const content = [{ type: 'tool_use', id: 'call', name: 'submit_plan', input: { lines } }];
      const events = eventsOf({ content, stop_reason: 'tool_use', usage: { input_tokens: 1000, output_tokens: 100 } });
      response.writeHead(200, { 'content-type': 'application/vnd.amazon.eventstream' });
      response.end(Buffer.concat(events.map(frameOf)));
    });
    const env = { ...aws, ANTHROPIC_BEDROCK_BASE_URL: await listen(t, bedrock) };
    const pullRequest = await openPullRequest(t, {
      files: filesWith(aws.AWS_SECRET_ACCESS_KEY, aws.AWS_ACCESS_KEY_ID),
    });
    const inputs = { 'model-provider': 'bedrock', 'anthropic-api-key': 'not-for-amazon', spec: 'spec.md' };
    const { result, log } = await runStep(pullRequest, inputs, { env });
    assert.deepEqual([result.verdict, result.usage.estimatedCostUsd], ['pass', 0.006], log);

    const [{ url, headers, body }] = requests;
    assert.equal(url, '/model/global.anthropic.claude-opus-5-6/invoke-with-response-stream');
    assert.match(headers.authorization, /^AWS4-HMAC-SHA256 Credential=AKIATESTTESTTEST0001\/\d+\/eu-west-1\/bedrock\//);
    assert.doesNotMatch(JSON.stringify(headers), /not-for-amazon/);
    assert.deepEqual(
      [body.cache_control, body.messages[0].content.at(-1).cache_control],
      [undefined, { type: 'ephemeral' }],
    );

    const proof = [...pullRequest.artifactService.artifacts[0].files.values()].join('\n');
    assert.match(proof, /AWS_REGION=eu-west-1.*\[redacted:AWS_SECRET_ACCESS_KEY\]/s);
    assert.doesNotMatch(proof, /aws-secret|aws-session|AKIATEST|AWS_(SECRET_ACCESS_KEY|ACCESS_KEY_ID)=/);
    assert.match(log, /^::add-mask::aws-secret-0123456789$/m);
  });

  it('is Vertex AI by the environment, with the same care', async (t) => {
    const model = await startScriptedModel(t, [{ tools: [['submit_plan', { lines }]] }]);
    const folder = project(filesWith('google-token-0123', 'google-refresh-0123'));
    folder.write('google.json', JSON.stringify({ type: 'authorized_user', refresh_token: 'google-refresh-0123' }));
    const { json: result, stderr } = await folder.verify([], {
      PROOFGATE_MODEL_PROVIDER: 'vertex',
      ANTHROPIC_VERTEX_BASE_URL: `${model.env.ANTHROPIC_BASE_URL}/v1`,
      ANTHROPIC_VERTEX_PROJECT_ID: 'shop',
      CLOUD_ML_REGION: '',
      CLOUDSDK_AUTH_ACCESS_TOKEN: 'google-token-0123',
      GOOGLE_APPLICATION_CREDENTIALS: folder.at('google.json'),
      AWS_ACCESS_KEY_ID: 'for-the-app',
    });
    assert.equal(result.verdict, 'pass', stderr);
    const [{ url, authorization }] = model.requests;
    assert.deepEqual(
      [url, authorization],
      [
        '/v1/projects/shop/locations/global/publishers/anthropic/models/claude-opus-5-6:streamRawPredict',
        'Bearer google-token-0123',
      ],
    );
    const proof = folder
      .filesIn('out')
      .map((name) => folder.read(`out/${name}`))
      .join('\n');
    assert.match(proof, /AWS_ACCESS_KEY_ID=for-the-app/);
    assert.doesNotMatch(proof, /google-token|google-refresh|google\.json/);
  });

  it('says what to check when it refuses, without the credentials that it quotes', async (t) => {
    const message = `The canonical string should have been x-amz-security-token:${aws.AWS_SESSION_TOKEN}`;
    const { env } = await startScriptedModel(t, [{ status: 403, body: { message } }]);
    const { stdout, stderr } = await triage({
      ...aws,
      PROOFGATE_MODEL_PROVIDER: 'bedrock',
      ANTHROPIC_BEDROCK_BASE_URL: env.ANTHROPIC_BASE_URL,
    });
    assert.match(stderr, /Check the AWS credentials.*security-token:\[redacted:AWS_SESSION_TOKEN\]/);
    assert.doesNotMatch(stdout + stderr, /aws-session/);
  });

  it('must be one that is known', async () => {
    const { code, stderr } = await triage({ PROOFGATE_MODEL_PROVIDER: 'aws' });
    assert.equal(code, 2);
    assert.match(stderr, /provider is "aws"\. Set PROOFGATE_MODEL_PROVIDER.* anthropic, bedrock or vertex/);
  });
});

it('the answer is streamed through the proxy, and asked for again if the stream ends in an overload', async (t) => {
  const overload = { events: [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }] };
  const model = await startScriptedModel(t, [overload, answer({ kind: 'question' })]);
  const { port } = new URL(model.env.ANTHROPIC_BASE_URL);
  const tunnels = new Set();
  const proxy = http.createServer().on('connect', ({ url }, client) => {
    tunnels.add(url);
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    const upstream = net.connect(port, '127.0.0.1');
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
  });
  const { json: result, stderr } = await triage({
    ...model.env,
    // A proxy is never asked for 127.0.0.1 or for localhost itself.
    ANTHROPIC_BASE_URL: `http://model.localhost:${port}`,
    http_proxy: await listen(t, proxy),
    no_proxy: '',
    NO_PROXY: '',
  });
  assert.deepEqual([result.kind, [...tunnels]], ['question', [`model.localhost:${port}`]], stderr);
  assert.deepEqual(
    model.requests.map(({ stream }) => stream),
    [true, true],
  );
});
