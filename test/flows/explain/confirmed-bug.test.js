import assert from 'node:assert/strict';
import { it } from 'node:test';
import { maintainer } from '../../support/github-emulator.js';
import { hostedExample, twiceSubscribed } from '../../support/issue-loop.js';
import { commitAll, git } from '../../support/memory.js';

it("puts a confirmed bug's cause into the prompt for its fixer", async (t) => {
  const { github, folder, open, command } = await hostedExample(t, { specs: undefined, precondition: undefined });
  const config = folder.read('proofgate.yml');
  commitAll(folder);
  git(folder, 'tag', 'v1');
  folder.write('notes.txt', 'Harmless\n');
  folder.write('proofgate.yml', config.replace(/^( +)PORT:.*\n/m, '$&$1FAULT: duplicate-subscriber\n'));
  const bad = commitAll(folder);
  const line =
    folder
      .read('proofgate.yml')
      .split('\n')
      .findIndex((text) => text.includes('FAULT')) + 1;

  const number = await open(twiceSubscribed);
  const { outputs, log } = await command(number, '/proofgate validate good=v1', maintainer);
  assert.equal(outputs.outcome, 'bug-confirmed', log);
  assert.match((await github.issue(number)).comments.map(({ body }) => body).join(), /Why it failed/);
  const { prompt } = (await command(number, '/proofgate fix', maintainer)).outputs;
  assert.ok(prompt.includes(`Start at proofgate.yml:${line}, from the commit ${bad.slice(0, 7)}.`), prompt);
});
