// Mends the till within the limits that Claude Code has: the allowed commands, and the project's hooks.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

const { INPUT_PROMPT: prompt, INPUT_CLAUDE_ARGS: given } = process.env;
const args = execFileSync('sh', ['-c', `printf '%s\\n' ${given}`], { encoding: 'utf8' }).split('\n');
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const allowed = [...flag('--allowedTools').matchAll(/Bash\((.*?):\*\)/g)].map(([, start]) => start);
const { hooks, disableAllHooks } = {
  ...JSON.parse(fs.readFileSync('.claude/settings.json', 'utf8')),
  ...JSON.parse(flag('--settings') ?? '{}'),
};

function run(command) {
  assert.ok(
    allowed.some((start) => command.startsWith(start)),
    `Not allowed: ${command}`,
  );
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { encoding: 'utf8' });
  console.log(`The agent ran ${command}: ${status}\n${stdout}${stderr}`);
}

function edit(file, from, to) {
  const hook = !disableAllHooks && spawnSync('sh', ['-c', hooks.PreToolUse[0].hooks[0].command]);
  assert.notEqual(hook.status, 2, 'A hook refused the edit');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
}

const [, test] = /Run the test with `(.*?)`/.exec(prompt);
execFileSync('git', ['config', 'user.name', 'claude[bot]']);
execFileSync('git', ['config', 'user.email', 'claude@example.test']);
edit('server.cjs', '2 - 3', '2 + 3');
run(test);
run('git add server.cjs');
run('git commit -m "Add the prices up"');
// The real action can fail after the work is done.
process.exitCode = 1;
