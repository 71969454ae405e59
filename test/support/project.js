import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { before, describe, it } from 'node:test';
import { stringify } from 'yaml';
import { nodeCommand, nodeFlags } from './node.js';

export const repository = path.resolve(import.meta.dirname, '../..');
export const fixtureApp = nodeCommand(path.join(import.meta.dirname, 'fixture-app.js'));
export const offlineBrowser = { args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'] };

/** Whatever key the machine has, no test reaches a hosted model. */
const noModel = {
  PROOFGATE_MODEL_PROVIDER: '',
  ANTHROPIC_API_KEY: '',
  ANTHROPIC_AUTH_TOKEN: '',
  ANTHROPIC_BASE_URL: 'http://127.0.0.1:1',
};

const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-test-')));
process.on('exit', () => fs.rmSync(parent, { recursive: true, force: true }));

/** A config for the fixture app, with evidence and audits off unless the test is about them. */
export function config({ app, ...settings } = {}) {
  const env = { PORT: '${port}', SMTP_PORT: '${smtp.port}', DATABASE: '${scratch}/app.db', ...app?.env };
  const whole = {
    app: { start: fixtureApp, ...app, env },
    database: 'sqlite:${scratch}/app.db',
    browser: offlineBrowser,
    evidence: { video: false, viewports: [] },
    audits: [],
    ...settings,
  };
  // Folded, a long path would move every line after it.
  return stringify(whole, { lineWidth: 0 });
}

/** A spec with a scenario for each entry, whose body is its lines. Lines that are not labels become list items. */
export function spec(scenarios, preamble = '') {
  const item = (line) => (/^(Covers|Skip|Setup|Steps|Cleanup):/.test(line) ? `\n${line}\n` : `- ${line}`);
  const sections = Object.entries(scenarios).map(
    ([title, lines], index) => `### VS-${index + 1}: ${title}\n\n${lines.map(item).join('\n')}\n`,
  );
  return `${preamble}\n## Verification Scenarios\n\n${sections.join('\n')}`;
}

/** A folder with these files in it, and the bundled command line to run there. */
export function project(files = {}) {
  const root = fs.mkdtempSync(path.join(parent, 'project-'));
  const at = (name) => path.join(root, name);
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const start = (args, env = {}) => {
    const child = spawn(process.execPath, [...nodeFlags, path.join(repository, 'dist/cli.js'), ...args], {
      cwd: root,
      env: { ...process.env, ...noModel, XDG_CACHE_HOME: `${root}-cache`, ...env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = new Promise((resolve) =>
      child.on('close', (code) =>
        resolve({
          code,
          ...output,
          json: args.includes('--json') && output.stdout ? JSON.parse(output.stdout) : undefined,
        }),
      ),
    );
    return { child, output, ended };
  };
  const run = (args, env) => start(args, env).ended;
  return {
    root,
    at,
    write,
    start,
    run,
    read: (name, encoding = 'utf8') => fs.readFileSync(at(name), encoding),
    /** Verifies spec.md into out/. */
    verify: (args = [], env = {}) => run(['verify', 'spec.md', '--out', 'out', '--json', ...args], env),
    filesIn: (folder) =>
      fs
        .readdirSync(at(folder), { recursive: true })
        .filter((name) => fs.statSync(at(path.join(folder, name))).isFile())
        .sort(),
  };
}

/**
 * Runs many scenarios against one app, and makes a test of each. A case is its lines, which must pass,
 * or `{ steps, verdict, says }` where the last line, or the one at `at`, must be what stopped it.
 */
export function describeScenarios(name, { files = {}, settings = {}, env = {} }, cases) {
  const entries = Object.entries(cases).map(([title, value]) => [
    title,
    Array.isArray(value) ? { steps: value, verdict: 'pass' } : { verdict: 'fail', ...value },
  ]);
  describe(name, () => {
    let outcome;
    before(async () => {
      const steps = Object.fromEntries(entries.map(([title, entry]) => [title, entry.steps]));
      const own = typeof settings === 'function' ? await settings() : settings;
      outcome = await project({ 'proofgate.yml': config(own), 'spec.md': spec(steps), ...files }).verify([], env);
      assert.ok(outcome.json?.scenarios, outcome.stderr);
    });
    for (const [index, [title, { steps, verdict, says, at = -1, stopsAt = steps.at(at) }]] of entries.entries()) {
      it(title, () => {
        const scenario = outcome.json.scenarios[index];
        const stopped = scenario.steps.find(({ status }) => status === 'failed');
        const said =
          scenario.blockedBy?.reason ?? stopped?.actual ?? scenario.steps.map(({ actual }) => actual).join('\n');
        assert.equal(scenario.verdict, verdict, `${stopped?.text ?? ''}: ${said}`);
        if (verdict === 'fail') assert.equal(stopped.text, stopsAt, said);
        if (says) assert.match(said, says);
      });
    }
  });
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container's first process may leave an ended orphan unreaped.
    return !fs.existsSync('/proc/self') || !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export async function until(condition, what) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 1200, `Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
