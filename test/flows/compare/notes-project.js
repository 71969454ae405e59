import path from 'node:path';
import { changedProject } from '../../support/change.js';
import { nodeCommand } from '../../support/node.js';
import { config, spec } from '../../support/project.js';

export const signUp = 'Send POST /users with json `{"email": "${email}", "password": "correct-horse-9"}`';
export const addNote = 'Send POST /notes with json `{"text": "Note ${unique}", "stars": 2}`';

/** They assert next to nothing, so whatever fails a run is the comparison's. */
export const scenarios = {
  'A note is kept': [signUp, addNote, 'Save json `$.id` as id', 'Send GET /notes/${id}', 'Expect status is 200'],
  'A note is deleted': [signUp, addNote, 'Save json `$.id` as id', 'Send DELETE /notes/${id}', 'Expect status is 200'],
  'The API says what it is': ['Send GET /stats', 'Save status as ignored', 'Send GET /', 'Expect status is 200'],
};

export const start = nodeCommand(path.join(import.meta.dirname, 'notes-app.js'));

export function notesFiles({ app, ...settings } = {}, quirks = []) {
  return {
    'proofgate.yml': config({
      version: 2,
      specs: 'spec.md',
      'step-timeout': '2s',
      app: { start, ...app },
      ...settings,
    }),
    'spec.md': spec(scenarios),
    'quirks.json': JSON.stringify(quirks),
  };
}

/** A branch that gives the notes app these quirks. */
export function notesChange(quirks, { settings, onBase, files } = {}) {
  return changedProject(notesFiles(settings, onBase), { 'quirks.json': `${JSON.stringify(quirks)}\n`, ...files });
}

export const breaksOf = ({ changes }) =>
  changes
    .filter(({ breaking }) => breaking)
    .map(({ kind, check, where }) => `${kind}/${check} ${where}`)
    .sort();
