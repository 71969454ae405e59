import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { config, project, repository } from '../support/project.js';

const read = (name) => JSON.parse(fs.readFileSync(path.join(repository, name), 'utf8'));
const plugin = read('.claude-plugin/plugin.json');

it('holds edits to the contract in a project that has a config, and leaves other projects alone', () => {
  const edit = (files) => {
    const folder = project(files);
    const commit =
      'git init -q && git add . && git -c user.name=T -c user.email=t@example.test commit -qm Start --allow-empty';
    spawnSync('sh', ['-c', commit], { cwd: folder.root });
    const event = {
      hook_event_name: 'PreToolUse',
      cwd: folder.root,
      tool_name: 'Write',
      tool_input: { file_path: folder.at('src/a.js') },
    };
    const env = { ...process.env, CLAUDE_PROJECT_DIR: folder.root, CLAUDE_PLUGIN_ROOT: repository };
    const { command } = read(plugin.hooks).hooks.PreToolUse[0].hooks[0];
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
      cwd: folder.root,
      env,
      input: JSON.stringify(event),
      encoding: 'utf8',
    });
    return { status, said: stdout + stderr };
  };
  assert.deepEqual(edit({}), { status: 0, said: '' });
  assert.match(edit({ 'proofgate.yml': config() }).said, /contract red/);
});

it('teaches with an example that lints clean', async () => {
  const skill = fs.readFileSync(path.join(repository, plugin.skills, 'proofgate/SKILL.md'), 'utf8');
  const { code, stdout } = await project({ 'spec.md': /```markdown\n(.*?)```/s.exec(skill)[1] }).run([
    'lint',
    'spec.md',
  ]);
  assert.deepEqual([code, /0 errors, 0 warnings/.test(stdout)], [0, true], stdout);
});

it('adds the same guidance to AGENTS.md, once, after what is there', async () => {
  const folder = project({
    'AGENTS.md': '# Ours\nKeep it short.',
    'package.json': '{"scripts":{"start":"node s.js"}}',
  });
  for (const _ of [1, 2]) await folder.run(['init', '--agents']);
  const guide = folder.read('AGENTS.md');
  assert.match(guide, /^# Ours\nKeep it short\.\n\n## proofgate\n.*### Writing a scenario/s);
  assert.equal(guide.match(/^## proofgate$/gm).length, 1);
});
