import { execFileSync } from 'node:child_process';
import { config, project, spec } from './project.js';

export const daysLater = (days) => ({
  DAYS_LATER: String(days),
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${import.meta.dirname}/clock.js`,
});

export const changes = ({ json }) => json.findings.map(({ rule, delta }) => `${rule} ${delta}`);

export function git(folder, ...args) {
  const settings = ['user.name=Ada', 'user.email=ada@example.test', 'init.defaultBranch=main'];
  const options = { cwd: folder.root, encoding: 'utf8', env: { PATH: process.env.PATH } };
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], options).trim();
}

export function commitAll(folder, message = 'Change') {
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, 'commit', '-q', '--allow-empty', '-m', message);
  return git(folder, 'rev-parse', 'HEAD');
}

/**
 * A project with no app. Its scenario "Scripted" passes or fails as the next letter of `script()` says, and the last
 * letter repeats. "Steady" always passes.
 */
export function scriptedProject(settings = {}) {
  const next =
    'letters=$(cat script); [ "$(wc -c < script)" -gt 1 ] && printf %s "$letters" | cut -c2- | tr -d "\\n" > script; echo "$letters" | cut -c1';
  const configure = (more) => config({ app: { start: undefined }, database: undefined, commands: { next }, ...more });
  const folder = project({
    '.gitignore': 'script\nout*\nstate\n',
    'proofgate.yml': configure(settings),
    'spec.md': spec({
      Scripted: ['Run "next"', 'Expect output is "P"'],
      Steady: ['Run `echo ok`', 'Expect output is "ok"'],
    }),
  });
  return {
    ...folder,
    configure: (more) => folder.write('proofgate.yml', configure(more)),
    remember(script, flags = [], env = {}) {
      folder.write('script', script);
      return folder.verify(['--state', 'state', ...flags], env);
    },
    gate: (flags = [], env = {}) => folder.run(['gate', '--state', 'state', '--json', ...flags], env),
    findings: async (...flags) =>
      (await folder.run(['findings', '--state', 'state', '--json', ...flags])).json.findings,
  };
}
