/** Runs an app's scenarios under proofgate or under Playwright Test. A run that does not pass measures nothing. */
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { freePort } from '../../src/app/ports.ts';
import { cli, repository, scratchFolder, timed } from './timing.js';

const peerFolder = path.join(import.meta.dirname, 'peer');

const browserArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

function onPath(...names) {
  const found = names.map((name) => spawnSync('which', [name], { encoding: 'utf8' }).stdout.trim()).find(Boolean);
  if (!found)
    throw new Error(`The benchmark needs ${names.at(-1)} on PATH. On Debian: apt-get install ${names.at(-1)}.`);
  return found;
}

const browser = () => onPath('google-chrome-stable', 'google-chrome', 'chromium-browser', 'chromium');

export const browserVersion = () => execFileSync(browser(), ['--version'], { stdio: 'pipe' }).toString().trim();

const evidenceSettings = {
  none: { evidence: { video: false, viewports: [] }, audits: [] },
  // What the peer gathers too.
  alike: { audits: ['accessibility'] },
  all: {},
};

/** `evidence` is one of the three above. Gives the seconds and the result. */
export function proofgate({ folder: source, settings, specs }, { evidence, workers, nodeFlags = [] }) {
  const folder = scratchFolder();
  fs.cpSync(source, folder, { recursive: true, filter: (file) => !file.includes('.proofgate') });
  const config = {
    ...settings,
    precondition: undefined,
    browser: { args: browserArgs },
    ...evidenceSettings[evidence],
  };
  fs.writeFileSync(path.join(folder, 'proofgate.yml'), stringify(config));
  for (const [name, text] of Object.entries(specs)) if (text !== true) fs.writeFileSync(path.join(folder, name), text);
  const command = [...nodeFlags, cli, 'verify', ...Object.keys(specs), '--workers', String(workers)];
  const { seconds, stderr } = timed(command, { cwd: folder });
  const result = JSON.parse(fs.readFileSync(path.join(folder, '.proofgate/verification/result.json'), 'utf8'));
  if (result.scenarios.some(({ verdict }) => verdict !== 'pass'))
    throw new Error(`proofgate gave ${result.verdict}: ${result.reasons.join(' ')}`);
  fs.rmSync(folder, { recursive: true });
  return { seconds, result, stderr };
}

/** Playwright records video with its own download of ffmpeg. The machine's stands in that place. */
function lendFfmpeg(folder) {
  const core = path.join(repository, 'node_modules/playwright-core');
  const { browsers } = JSON.parse(fs.readFileSync(path.join(core, 'browsers.json'), 'utf8'));
  const home = path.join(folder, `ffmpeg-${browsers.find(({ name }) => name === 'ffmpeg').revision}`);
  fs.mkdirSync(home);
  for (const name of ['ffmpeg-linux', 'ffmpeg-mac']) fs.symlinkSync(onPath('ffmpeg'), path.join(home, name));
}

export async function playwrightTest({ folder, settings, peerFile, peerEnv }, { evidence, nodeFlags = [] }) {
  const scratch = scratchFolder();
  const values = { port: await freePort(), 'smtp.port': await freePort(), scratch };
  const filled = (text) => String(text).replace(/\$\{([\w.]+)\}/g, (_, name) => values[name] ?? settings.vars[name]);
  if (evidence) lendFfmpeg(scratch);
  const env = {
    ...process.env,
    PLAYWRIGHT_BROWSERS_PATH: scratch,
    BROWSER: browser(),
    BROWSER_ARGS: JSON.stringify(browserArgs),
    ...Object.fromEntries(Object.entries(settings.app.env).map(([name, value]) => [name, filled(value)])),
    ...peerEnv,
    APP_ROOT: folder,
    APP_START: settings.app.start,
    APP_READY: settings.app.ready ?? '/',
    SMTP_PORT: values['smtp.port'],
    SCRATCH: scratch,
    DATABASE: filled(settings.database).replace('sqlite:', ''),
    EVIDENCE: evidence ? '1' : '',
  };
  const runner = path.join(repository, 'node_modules/@playwright/test/cli.js');
  const { seconds, stdout, stderr } = timed([...nodeFlags, runner, 'test', peerFile], { cwd: peerFolder, env });
  fs.rmSync(scratch, { recursive: true });
  return { seconds, stderr, passed: Number(/(\d+) passed/.exec(stdout)?.[1]) };
}
