import assert from 'node:assert/strict';
import { project } from '../support/project.js';

/** What `lint --json` makes of a spec, as tuples that fit on a line. */
export async function read(content, name = 'spec.md', files = {}) {
  const { code, json, stderr } = await project({ [name]: content, ...files }).run(['lint', name, '--json']);
  assert.equal(code, 0, stderr);
  const [spec] = json.specs;
  return {
    spec,
    requirements: spec.requirements.map(({ id, text }) => [id, text]),
    scenarios: spec.scenarios.map(({ id, title, covers }) => [id, title, ...covers]),
    steps: spec.scenarios.map(({ steps }) => steps.map(({ text }) => text)),
    advice: spec.problems.filter(({ advice }) => advice).map(({ line, message }) => `${line}: ${message}`),
  };
}
