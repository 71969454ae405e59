import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { project, repository, spec } from '../support/project.js';
import { assertNoneGone, surface, surfaceText } from './released-surface.js';

/** Each key, as `ignore[].id` or `services.*.start`, and each value that it lists, as `isolation = run`. */
function keysOf(schema, key = '') {
  const { properties = {}, additionalProperties, items, anyOf = [], oneOf = [] } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  return [
    key,
    ...values.map((value) => `${key} = ${value}`),
    ...Object.entries(properties).flatMap(([name, inner]) => keysOf(inner, key ? `${key}.${name}` : name)),
    ...(additionalProperties ? keysOf(additionalProperties, `${key}.*`) : []),
    ...(items ? keysOf(items, `${key}[]`) : []),
    ...[...anyOf, ...oneOf].flatMap((alternative) => keysOf(alternative, key)),
  ];
}

describe('the released config keys', () => {
  it('are all accepted', async () => {
    const steps = '1. Run `echo a`\n2. Expect output is "a"\n';
    const folder = project({
      'proofgate.yml': surfaceText('every-key.yml'),
      'qa/journeys/ready.md': `---\nname: ready\ndescription: Echo.\n---\n\n${steps}`,
      'spec.md': spec({ Echo: ['Run "digest"', 'Expect output is "a"'] }),
    });
    const { code, stderr } = await folder.run(['lint']);
    assert.equal(code, 0, stderr);
  });

  it('are all in the JSON Schema', () => {
    const schema = JSON.parse(fs.readFileSync(path.join(repository, 'docs/proofgate.schema.json'), 'utf8'));
    assertNoneGone(surface('config-keys.json'), keysOf(schema), 'docs/proofgate.schema.json');
  });
});
