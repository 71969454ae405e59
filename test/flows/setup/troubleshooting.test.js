import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { repository } from '../../support/project.js';

it('the troubleshooting page quotes only messages that the source has', () => {
  const read = (name) => fs.readFileSync(path.join(repository, name), 'utf8');
  const source = fs.globSync('src/**/*.ts', { cwd: repository }).map(read).join('\n');
  const quoted = [...read('docs/troubleshooting.md').matchAll(/^\| `([^`]+)`/gm)].map(([, message]) => message);
  assert.ok(quoted.length > 0);
  assert.deepEqual(
    quoted.filter((message) => !source.includes(message)),
    [],
  );
});
