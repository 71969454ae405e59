import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { annotationsIn, hostEnvironment } from './runner.js';

const repository = path.join(import.meta.dirname, '../..');
const shipped = [
  'dist',
  'prompts',
  'templates',
  'verify',
  'triage',
  'validate',
  'package.json',
  'package-lock.json',
  '.npmrc',
];

/**
 * Commits what is in `workspace` and runs its workflows under act, for an `event` of `{ name, payload }`.
 * proofgate is `acme/proofgate@v1`, as a runner gets it: without node_modules. `workflow` picks one file, which may
 * be anywhere. `actions` maps others, such as `owner/name@v1`, to the folders that stand in for them.
 */
export async function runAct({ workspace, event, workflow, token = 'workflow-token', ...given }) {
  const { env = {}, secrets = {}, actions = {}, branch = 'main' } = given;
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-act-')));
  const at = (name) => path.join(folder, name);
  for (const name of shipped.filter((name) => fs.existsSync(path.join(repository, name))))
    fs.cpSync(path.join(repository, name), at(`action/${name}`), { recursive: true });
  // act does not know "$/".
  const composite = fs.readFileSync(path.join(repository, 'action.yml'), 'utf8');
  fs.writeFileSync(at('action/action.yml'), composite.replace(/uses: \$\/(\w+)/g, 'uses: acme/proofgate/$1@v1'));
  fs.writeFileSync(at('event.json'), JSON.stringify(event.payload));
  commitAll(workspace, branch);

  const each = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);
  const options = [
    ['--eventpath', at('event.json')],
    workflow ? ['--workflows', workflow] : [],
    ['--platform', 'ubuntu-latest=-self-hosted'],
    ['--container-daemon-socket', '-'],
    // By default act listens on the machine's outside address.
    ['--no-cache-server', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
    ['--action-offline-mode', '--action-cache-path', at('act')],
    each('--local-repository', { 'acme/proofgate@v1': at('action'), ...actions }),
    each('--secret', { GITHUB_TOKEN: token, ...secrets }),
    each('--env', env),
  ];
  const act = spawn('act', [event.name, '--json', ...options.flat()], {
    cwd: workspace,
    env: { ...hostEnvironment(), ACT_DISABLE_VERSION_CHECK: '1', XDG_CONFIG_HOME: folder },
  });
  const [stdout, stderr, [status]] = await Promise.all([text(act.stdout), text(act.stderr), once(act, 'close')]);
  fs.rmSync(folder, { recursive: true, force: true });

  const events = stdout.match(/^\{.*/gm)?.map((line) => JSON.parse(line)) ?? [];
  const commands = (name) => events.filter(({ command }) => command === name);
  return {
    status,
    log: `${events.map(({ msg }) => msg.trimEnd()).join('\n')}\n${stderr}`,
    /** The result of each job that ran, by its id. */
    jobs: Object.fromEntries(events.filter(({ jobResult }) => jobResult).map((job) => [job.jobID, job.jobResult])),
    outputs: Object.fromEntries(commands('set-output').map(({ name, arg }) => [name, arg])),
    summary: commands('summary')
      .map(({ content }) => content)
      .join(''),
    annotations: annotationsIn(events.map(({ raw }) => raw ?? '').join('\n')),
  };
}

function commitAll(workspace, branch) {
  const settings = ['user.name=Ada', 'user.email=ada@example.test', `init.defaultBranch=${branch}`];
  const git = (...args) =>
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: workspace,
      env: { PATH: process.env.PATH },
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-q', '--allow-empty', '-m', 'Change');
}
