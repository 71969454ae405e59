import assert from 'node:assert/strict';
import fs from 'node:fs';
import { config, isRunning, project, spec, until } from '../support/project.js';

export const holds = ['Send GET /me', 'Expect status is 200'];
export const fails = ['Send GET /me', 'Expect status is 201'];

/** A step that does something to the first attempt only. */
export const once = (command) => `Run \`test -e done || { touch done; ${command}; }\``;

/** Each scenario's verdict, with those of its other attempts. */
export const verdicts = ({ json }) =>
  json.scenarios.map(({ verdict, attempts }) => [verdict, ...attempts.map((other) => other.verdict)].join(' '));

/** A project with a temporary folder of its own, so that what a run leaves behind can be told. */
export function watchedProject(settings, scenarios, files = {}) {
  const folder = project({ 'proofgate.yml': config(settings), 'spec.md': spec(scenarios), ...files });
  fs.mkdirSync(folder.at('tmp'));
  const env = { TMPDIR: folder.at('tmp') };
  const isOurs = (pid, flag) => {
    try {
      const [environ, command] = ['environ', 'cmdline'].map((part) => fs.readFileSync(`/proc/${pid}/${part}`));
      return command.includes(flag) && [environ, command].some((part) => part.includes(env.TMPDIR));
    } catch {
      return false;
    }
  };
  const processes = (flag = '') =>
    fs
      .readdirSync('/proc')
      .map(Number)
      .filter((pid) => pid && isOurs(pid, flag) && isRunning(pid));
  const temporary = () => fs.readdirSync(env.TMPDIR).filter((name) => /^(proofgate|playwright)/.test(name));
  const start = (args = ['verify', 'spec.md']) => folder.start([...args, '--out', 'out', '--json'], env);
  return {
    ...folder,
    processes,
    temporary,
    start,
    verify: (args = []) => start(['verify', 'spec.md', ...args]).ended,
    reaches: (name) => until(() => fs.existsSync(folder.at(name)), name),
    /** The run ended with this code and an intact proof of it, and left nothing else. */
    async assertEnded({ code, stderr }, expected, proof = 'out') {
      assert.equal(code, expected, stderr);
      const { json } = await folder.run(['check-proof', proof, '--json']);
      assert.equal(json.status, 'intact', json.problems.join('\n'));
      assert.equal(json.verdict, ['pass', 'fail', undefined, 'blocked'][expected]);
      await until(() => processes().length === 0, 'every process to end');
      assert.deepEqual(
        temporary().filter((name) => proof !== `tmp/${name}`),
        [],
      );
    },
  };
}
