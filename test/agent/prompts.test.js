import assert from 'node:assert/strict';
import { it } from 'node:test';
import { actionsAmong, projectBriefing, scenarioWithIntroduction } from '../../src/agent/briefing.ts';
import { prompt } from '../../src/agent/prompts.ts';
import { readSpec } from '../../src/spec/spec.ts';
import { project } from '../support/project.js';

it('tells a model of the forms that it may write, and of no others', () => {
  const text = prompt('plan', { model: {}, root: project().root });
  assert.match(text, /^- Go forward: Goes to the page/m);
  assert.doesNotMatch(text, /^- (Screenshot|Manual)/m);
});

it('names the files that a plan may upload', () => {
  const { root } = project({ 'qa/fixtures/pictures/cat.png': '12345', 'key.pem': '' });
  const briefing = (fixtures) =>
    projectBriefing({
      run: { config: { root, fixtures, services: {} } },
      project: { journeys: new Map(), commands: [] },
    });
  assert.match(briefing('qa/fixtures'), /Files for Upload\n\n- "pictures\/cat.png", of 5 bytes\n\n/);
  assert.match(briefing('missing'), /Files for Upload\n\nNone/);
});

it('passes on where an earlier plan waited, and not what it expected', () => {
  const saved = { text: 'Expect text "Saved" is visible', quote: 'is saved' };
  assert.deepEqual(actionsAmong([{ text: 'Click "Save"' }, saved, saved, { text: 'Reload' }, saved]), [
    'Click "Save"',
    '(here it waited for an expectation)',
    'Reload',
  ]);
});

it("shows a second reader the spec's introduction, which a step may quote", () => {
  const spec = readSpec(
    '# Shop\n\nIt is called Tea Time.\n\n## Verification Scenarios\n### VS-1: Title\n\n- The name is shown\n',
    'spec.md',
  );
  assert.match(scenarioWithIntroduction(spec, spec.scenarios[0]), /called Tea Time.*The name is shown/s);
});
