import assert from 'node:assert/strict';
import fs from 'node:fs';
import { commitAll, git } from './memory.js';
import { project } from './project.js';

/** A repository whose main has these files, on a branch that has the changes too. A change of null deletes. */
export function changedProject(files, changes) {
  const folder = project({ '.gitignore': '.proofgate\n', ...files });
  const base = commitAll(folder);
  git(folder, 'checkout', '-qb', 'feature');
  for (const [name, text] of Object.entries(changes))
    text === null ? fs.rmSync(folder.at(name)) : folder.write(name, text);
  const head = commitAll(folder);
  const verify = async (...flags) => {
    // Inherited, NODE_TEST_CONTEXT would make the project's own tests report to this runner.
    const outcome = await folder.run(['verify', '--base', 'main', '--json', ...flags], {
      NODE_TEST_CONTEXT: undefined,
    });
    assert.deepEqual(
      [git(folder, 'status', '--porcelain'), git(folder, 'worktree', 'list').split('\n').length],
      ['', 1],
    );
    return { ...outcome, said: `${outcome.code} ${outcome.json.reasons?.join('\n') ?? outcome.json.error}` };
  };
  return { ...folder, base, head, verify };
}
