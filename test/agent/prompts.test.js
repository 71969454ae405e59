import assert from 'node:assert/strict';
import { it } from 'node:test';
import { prompt } from '../../src/agent/prompts.ts';
import { project } from '../support/project.js';

it('tells a model of the forms that it may write, and of no others', () => {
  const text = prompt('plan', { model: {}, root: project().root });
  assert.match(text, /^- Go forward: Goes to the page/m);
  assert.doesNotMatch(text, /^- (Screenshot|Manual)/m);
});
