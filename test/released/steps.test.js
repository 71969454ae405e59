import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from '../support/project.js';
import { assertNoneGone, surfaceText } from './released-surface.js';

const config = `
secrets: [ADMIN_PASSWORD]
commands: { digest: echo sent }
regions: { de: { locale: de-DE } }
vars: { password: swordfish }
`;

const journey = '---\nname: sign-in\ndescription: Sign in.\n---\n\n1. Open /login\n2. Fill "User" with "${user}"\n';

test('each released form of a step still runs as written', async () => {
  const steps = surfaceText('steps.md');
  const folder = project({ 'proofgate.yml': config, 'qa/journeys/sign-in.md': journey, 'spec.md': steps });
  const { code, json, stderr } = await folder.run(['lint', 'spec.md', '--json']);
  assert.ok(json.specs, stderr);
  const read = json.specs[0].scenarios.flatMap((scenario) => scenario.steps);
  const runnableLines = read.filter(({ runnable }) => runnable).map(({ line }) => steps.split('\n')[line - 1]);
  assertNoneGone(steps.match(/^- .*/gm), runnableLines, 'the step language');
  assert.equal(code, 0, stderr);
});
