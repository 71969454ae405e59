import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { git } from './memory.js';
import { project } from './project.js';

const basic = (token) => `Basic ${btoa(`x-access-token:${token}`)}`;

/**
 * The private repository acme/shop, served by git's own backend on loopback to whoever has the workflow's token.
 * `bare` is its folder, and `env` points a job at it.
 */
export async function startGitServer(t) {
  const bare = project();
  git(bare, 'init', '-q', '--bare');
  git(bare, 'config', 'uploadpack.allowAnySHA1InWant', 'true');
  const server = http.createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (headers.authorization !== basic('workflow-token'))
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
    const [route, query = ''] = url.replace('/acme/shop', '').split('?');
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: bare.root,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: headers['git-protocol'],
        REMOTE_USER: 'workflow',
        REQUEST_METHOD: method,
        PATH_INFO: route,
        QUERY_STRING: query,
        CONTENT_TYPE: headers['content-type'],
        HTTP_CONTENT_ENCODING: headers['content-encoding'],
      },
    });
    request.pipe(backend.stdin.on('error', () => {}));
    const answer = await buffer(backend.stdout);
    const end = answer.indexOf('\r\n\r\n');
    const [, type] = /^Content-Type: (.*)/im.exec(answer.subarray(0, end).toString()) ?? [];
    response.writeHead(type ? 200 : 404, type && { 'content-type': type }).end(answer.subarray(end + 4));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  // The artifact library takes any other host for GitHub Enterprise Server.
  const origin = `http://github.localhost:${server.address().port}`;

  return {
    bare,
    env: { GITHUB_SERVER_URL: origin },
    /** As actions/checkout leaves it: one commit deep, on no branch, and with no credentials. */
    checkOut(ref) {
      const folder = project();
      git(folder, 'init', '-q');
      git(folder, 'fetch', '-q', '--depth=1', `file://${bare.root}`, ref);
      git(folder, 'checkout', '-q', '--detach', 'FETCH_HEAD');
      git(folder, 'remote', 'add', 'origin', `${origin}/acme/shop`);
      return folder;
    },
    /** Makes pushes fail as a ruleset does. */
    refusePushes() {
      bare.write(
        'hooks/pre-receive',
        '#!/bin/sh\necho "error: GH013: Repository rule violations found." >&2\nexit 1\n',
      );
      fs.chmodSync(bare.at('hooks/pre-receive'), 0o755);
    },
  };
}
