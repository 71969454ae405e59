import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { project } from '../support/project.js';

export const samplePath = (name) => path.join(import.meta.dirname, 'samples', name);

export const readSample = (name) => JSON.parse(fs.readFileSync(samplePath(name), 'utf8'));

export const stateKey = { PROOFGATE_STATE_KEY: 'the key of the sample state' };

/** The sample state only gets older. */
export const anyAge = ['--max-age', '36500d'];

/** The lock and the state name the app's commit, so nothing of the machine or the day may reach its hash. */
const fixedGitEnvironment = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.test',
  GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.test',
  GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z',
};

/** A repository that holds the sample app, with its fault, at the commit that the samples were made on. */
export function sampleApp() {
  const folder = project();
  const git = (...args) => execFileSync('git', args, { cwd: folder.root, env: fixedGitEnvironment, encoding: 'utf8' });
  const add = (sample, destination = '.') => fs.cpSync(samplePath(sample), folder.at(destination), { recursive: true });
  const commit = (message) => {
    git('add', '.');
    git('commit', '--quiet', '--message', message);
    return git('rev-parse', 'HEAD').trim();
  };

  add('app');
  git('init', '--quiet', '--initial-branch=main', '--object-format=sha1');
  git('config', 'core.fileMode', 'false');
  return {
    ...folder,
    add,
    commit,
    firstCommit: commit('Start the club'),
    // Inherited, NODE_TEST_CONTEXT would make the app's own tests report to this runner.
    runJson: (args, env) => folder.run([...args, '--json'], { NODE_TEST_CONTEXT: undefined, ...env }),
  };
}

/** The app with its plan. It takes no pictures of mail, so that a run needs no browser. */
export function plannedApp() {
  const app = sampleApp();
  app.add('plan', 'specs');
  app.write('proofgate.yml', app.read('proofgate.yml').replace('viewports: [phone]', 'viewports: []'));
  return app;
}

export function lockedApp() {
  const app = sampleApp();
  app.add('lock', '.git/proofgate');
  return app;
}
