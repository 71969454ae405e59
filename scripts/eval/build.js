// A build is a throwaway copy of an app, with a case's changes or without.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { parseDocument } from 'yaml';
import { repository } from './cases.js';
import { changedFiles, installed } from './edits.js';

/** Less to film and less to wait for. The browser is kept from every other machine. */
const lighter = {
  evidence: { video: false, viewports: [] },
  'step-timeout': '2s',
  browser: { args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'] },
};

/** What the shell that started the evaluation could otherwise switch on, or switch off, in a build. */
const isWithheld = (name) => /^(ANTHROPIC_|PROOFGATE_|GIT_|FAULT$|NODE_TEST_CONTEXT$)/.test(name);
const inherited = () => Object.fromEntries(Object.entries(process.env).filter(([name]) => !isWithheld(name)));

export const isPartOfApp = (file) => !/(^|\/)(\.proofgate|\.git|node_modules)(\/|$)/.test(file);

class Build {
  #env;
  #seededEnv = {};
  #signal;

  constructor(parent, signal) {
    this.root = path.join(parent, 'app');
    this.#signal = signal;
    this.#env = {
      ...inherited(),
      // A plan that was kept from another build would hide what the planner makes of this one.
      XDG_CACHE_HOME: path.join(parent, 'cache'),
      NODE_COMPILE_CACHE: path.join(repository, 'node_modules/.cache/compiled'),
    };
    fs.mkdirSync(this.root);
    fs.symlinkSync(path.join(repository, 'node_modules'), path.join(parent, 'node_modules'));
  }

  at(file) {
    return path.resolve(this.root, file);
  }

  write(file, content) {
    fs.mkdirSync(path.dirname(this.at(file)), { recursive: true });
    fs.writeFileSync(this.at(file), content);
  }

  /** Replaces whatever was here, and whatever was seeded. */
  copyApp(folder) {
    this.#seededEnv = {};
    fs.rmSync(this.root, { recursive: true });
    fs.cpSync(folder, this.root, { recursive: true, filter: (file) => isPartOfApp(path.relative(folder, file)) });
    this.#copyPackages();
    this.#lighten();
  }

  #copyPackages() {
    if (!fs.readFileSync(this.at('proofgate.yml'), 'utf8').includes('packages/')) return;
    const { dependencies } = JSON.parse(fs.readFileSync(this.at('package.json'), 'utf8'));
    for (const name of Object.keys(dependencies))
      fs.cpSync(installed(name), this.at(`packages/${name}`), { recursive: true });
  }

  seed(one) {
    const changed = changedFiles(one);
    for (const [file, content] of changed) this.write(file, content);
    if (changed.has('proofgate.yml')) this.#lighten();
    this.#seededEnv = { ...one.env, ...(one.fault && { FAULT: one.fault }) };
  }

  #lighten() {
    const own = parseDocument(fs.readFileSync(this.at('proofgate.yml'), 'utf8'));
    this.configure(Object.fromEntries(Object.entries(lighter).filter(([key]) => !own.has(key))));
  }

  configure(settings) {
    const config = parseDocument(fs.readFileSync(this.at('proofgate.yml'), 'utf8'));
    for (const [key, value] of Object.entries(settings)) config.set(key, value);
    this.write('proofgate.yml', config.toString({ lineWidth: 0 }));
  }

  commit() {
    const author = ['-c', 'user.name=eval', '-c', 'user.email=eval@example.test'];
    const env = { ...this.#env, GIT_CONFIG_GLOBAL: os.devNull };
    for (const args of [['init'], ['add', '-A'], ['commit', '--allow-empty', '-m', 'Build']])
      execFileSync('git', [...author, ...args], { cwd: this.root, env, stdio: 'pipe' });
  }

  /** Saves what a command wrote to `../proof`, if it got so far. */
  keepProof(folder) {
    fs.rmSync(folder, { recursive: true, force: true });
    if (fs.existsSync(this.at('../proof'))) fs.cpSync(this.at('../proof'), folder, { recursive: true });
  }

  /** Runs a Node program here. `json` is its output, if that is JSON. */
  async node(args, { env, limitMs = 300_000 } = {}) {
    this.#signal.throwIfAborted();
    // In a group of its own, it gets one signal from us and no second one from the terminal.
    const child = spawn(process.execPath, args, {
      cwd: this.root,
      env: { ...this.#env, ...this.#seededEnv, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
      timeout: limitMs,
    });
    const stop = () => child.kill();
    this.#signal.addEventListener('abort', stop);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    this.#signal.removeEventListener('abort', stop);
    // A cancelled run says `blocked`, which must not be scored.
    this.#signal.throwIfAborted();
    if (child.killed) return { code: null, stderr: `It was stopped after ${limitMs / 1000}s.` };
    try {
      return { code, stderr, json: JSON.parse(stdout) };
    } catch {
      return { code, stderr };
    }
  }

  proofgate(args, options) {
    return this.node([path.join(repository, 'dist/cli.js'), ...args, '--json'], options);
  }
}

/** Gives `use` an empty build, and removes it afterwards. */
export async function withBuild(signal, use) {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-eval-')));
  try {
    return await use(new Build(parent, signal));
  } finally {
    fs.rmSync(parent, { recursive: true, force: true });
  }
}
