import { commitAll } from './memory.js';
import { project } from './project.js';

export const sumTest = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sum } from '../src/sum.js';
test('adds', () => assert.equal(sum(2, 3), 5));
test('is a function', () => assert.equal(typeof sum, 'function'));
`;

export const contractOf = (acceptance) => `# Sums

## Goal

Two numbers add up.

## Non-goals

Do not touch \`src/billing/\`.

## Acceptance

${acceptance}

## Done when

All acceptance checks are green on a clean tree.
`;

export const fixedSum = 'export const sum = (a, b) => a + b;\n';

/** A library with a bug, a test that shows it and a contract, committed. */
export function sumProject(files = {}) {
  const folder = project({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
    'src/sum.js': 'export const sum = (a, b) => a - b;\n',
    'src/billing/rate.js': 'console.log(20);\n',
    'test/sum.test.js': sumTest,
    'SPEC.md': contractOf(
      '- [ ] `node --test test/sum.test.js` passes\n- [ ] Guard: `node src/billing/rate.js` passes',
    ),
    ...files,
  });
  commitAll(folder);
  // Inherited, it would make the project's tests report to this runner.
  const run = (args, env) => folder.run(args, { NODE_TEST_CONTEXT: undefined, ...env });
  return {
    ...folder,
    run,
    commit(changes) {
      for (const [name, text] of Object.entries(changes)) folder.write(name, text);
      return commitAll(folder);
    },
    /** The exit code, and all that was said. */
    async contract(action) {
      const { code, stdout, stderr } = await run(['contract', action, 'SPEC.md']);
      return `${code} ${stdout}${code === 2 ? stderr : ''}`;
    },
  };
}
