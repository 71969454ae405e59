import fs from 'node:fs';
import { parse, stringify } from 'yaml';
import { offlineBrowser, project, repository } from './project.js';

/** What a test that is not about them can do without. */
export const lean = {
  evidence: { video: false, viewports: [] },
  audits: [],
  precondition: undefined,
  'step-timeout': '3s',
};

/** A copy of the example app, with these settings over its own. */
export function exampleProject(settings = lean) {
  const folder = project();
  fs.cpSync(`${repository}/examples/newsletter`, folder.root, { recursive: true });
  folder.write(
    'proofgate.yml',
    stringify({ ...parse(folder.read('proofgate.yml')), browser: offlineBrowser, ...settings }),
  );
  return folder;
}
