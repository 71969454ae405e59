import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { parse } from 'yaml';
import { repository } from '../support/project.js';
import { assertNoneGone, surface } from './released-surface.js';

describe('the released actions', () => {
  for (const [file, released] of Object.entries(surface('actions.json'))) {
    it(`have the inputs, defaults and outputs of ${file}`, () => {
      const { inputs, outputs } = parse(fs.readFileSync(path.join(repository, file), 'utf8'));
      assertNoneGone(Object.keys(released.inputs), Object.keys(inputs), `the inputs of ${file}`);
      assertNoneGone(released.outputs, Object.keys(outputs), `the outputs of ${file}`);
      for (const [name, releasedDefault] of Object.entries(released.inputs))
        assert.equal(String(inputs[name].default ?? ''), releasedDefault, `The default of ${name} has changed`);
      const required = Object.keys(inputs).filter((name) => inputs[name].required && !('default' in inputs[name]));
      assert.deepEqual(required, [], 'A released workflow need not give any input');
    });
  }
});
