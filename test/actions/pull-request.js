import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startArtifactService } from '../support/artifact-service.js';
import { startGitHub } from '../support/github.js';

export const projectRoot = path.join(import.meta.dirname, '../..');

/** An app that answers every request with its own path. */
export const echoApp = {
  'proofgate.yml': 'app:\n  start: node server.cjs\n  env:\n    PORT: ${port}\n',
  'server.cjs': `require('node:http')
    .createServer((request, response) => response.end(decodeURIComponent(request.url)))
    .listen(process.env.PORT, '127.0.0.1');`,
};

/** A spec with a scenario for each list of steps. The first step is on line 7. */
export function specOf(...scenarios) {
  const sections = scenarios.map(
    (steps, index) => `### VS-${index + 1}: Echo\n\n${steps.map((step) => `1. ${step}\n`).join('')}`,
  );
  return `# Echo\n\n## Verification Scenarios\n\n${sections.join('\n')}`;
}

export const passingSteps = ['Send GET /hello', 'Expect body is "/hello"'];
export const passingSpec = specOf(passingSteps);
export const failingSpec = specOf(['Send GET /hello', 'Expect status is 201']);

/** Pull request 7 of acme/shop: its checkout, its event and the services that a job talks to. */
export async function openPullRequest(t, { files = {}, changed = [], body = null, fork = false, ...api } = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-action-')));
  const workspace = path.join(folder, 'workspace');
  const github = await startGitHub({ files: changed, ...api });
  const artifactService = await startArtifactService();
  t.after(() => {
    github.stop();
    artifactService.stop();
    fs.rmSync(folder, { recursive: true, force: true });
  });

  function write(contents) {
    for (const [name, content] of Object.entries(contents)) {
      fs.mkdirSync(path.dirname(path.join(workspace, name)), { recursive: true });
      fs.writeFileSync(path.join(workspace, name), content);
    }
  }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.test', ...args], {
      cwd: workspace,
      env: { PATH: process.env.PATH },
      encoding: 'utf8',
    }).trim();
  fs.mkdirSync(workspace);
  write(files);

  const event = {
    repository: { full_name: 'acme/shop', default_branch: 'main' },
    pull_request: {
      number: 7,
      body,
      base: { ref: 'main', sha: 'b'.repeat(40), repo: { full_name: 'acme/shop' } },
      head: { ref: 'feature', sha: 'a'.repeat(40), repo: { full_name: fork ? 'stranger/shop' : 'acme/shop' } },
    },
  };

  const env = {
    GITHUB_API_URL: github.url,
    GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
    GITHUB_SERVER_URL: 'http://github.localhost',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_RUN_ID: '42',
    XDG_CACHE_HOME: path.join(folder, 'cache'),
    ...artifactService.env,
  };
  const token = fork ? 'read-only-token' : 'workflow-token';
  return { folder, workspace, github, artifactService, event, env, token, write, git };
}
