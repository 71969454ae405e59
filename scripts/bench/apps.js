// The apps that both sides run, each with its config and the file of the peer's tests.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { repository } from './timing.js';

const peerFile = (name) => fs.readFileSync(path.join(import.meta.dirname, 'peer', name), 'utf8');
const settingsIn = (folder) => parse(fs.readFileSync(path.join(folder, 'proofgate.yml'), 'utf8'));

const exampleFolder = path.join(repository, 'examples/newsletter');
const exampleSettings = settingsIn(exampleFolder);

/** `specs` are files to add to the folder, by name, or `true` for one that it has. */
export const example = {
  folder: exampleFolder,
  settings: exampleSettings,
  specs: { 'spec.md': true, 'reading.md': peerFile('reading.md') },
  peerFile: 'site.spec.js',
  peerEnv: { ADMIN_TOKEN: exampleSettings.vars.editor },
};

const giteaFolder = path.join(repository, 'test/agent/gitea');
const { app, vars, database, journeys } = settingsIn(giteaFolder);
const activationByMail = `[service]
REGISTER_EMAIL_CONFIRM = true
[mailer]
ENABLED = true
PROTOCOL = smtp
SMTP_ADDR = 127.0.0.1
SMTP_PORT = \${smtp.port}
FROM = gitea@example.test`;
const env = { ...app.env, GITEA_PREFIX: path.join(repository, '.tools/gitea-1.25.5'), MORE_SETTINGS: activationByMail };

export const gitea = {
  folder: giteaFolder,
  settings: { version: 2, app: { ...app, env }, vars, database, journeys },
  specs: { 'signup.md': peerFile('signup.md') },
  peerFile: 'gitea.spec.js',
  peerEnv: { ADMIN: vars.admin, PASSWORD: vars.password },
};
