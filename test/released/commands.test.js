import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { project } from '../support/project.js';
import { assertNoneGone, surface } from './released-surface.js';

/** A flag as `--json` or, if it takes a value, `--out <>`, since the value's name may change. */
const flagsIn = (help) =>
  [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( [<[])?/gm)].map(([, flag, value]) => (value ? `${flag} <>` : flag));

describe('the released commands', () => {
  const folder = project();

  for (const [command, { flags, choices = [] }] of Object.entries(surface('commands.json'))) {
    it(`have ${command}, with its flags and their choices`, async () => {
      const { stdout: help } = await folder.run([command, '--help']);
      assert.ok(help.includes(`proofgate ${command} `), `The command ${command} is gone`);
      assertNoneGone(flags, flagsIn(help), `the flags of ${command}`);
      assertNoneGone(choices, help.match(/(?<=")[\w-]+(?=")/g) ?? [], `the choices of ${command}`);
    });
  }

  it('have --version', async () => assert.match((await folder.run(['--version'])).stdout, /^\d+\.\d+\.\d+/));
});
