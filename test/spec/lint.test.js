import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { project } from '../support/project.js';

const markdown = `---
owner: web
---
# Orders

## Requirements

| Priority | ID | Requirement |
| --- | --- | --- |
| Must | **REQ-001** | An order is stored |

- REQ-002: It is mailed
  - within a minute
- A refund is possible

## Edge cases

1. **EDGE-001** — An empty cart is refused

## Non-goals

- REQ-009: Gift cards

## Verification Scenarios

These run on a fresh shop.

### VS-1: Ordering
A buyer orders one thing.

**Covers:** REQ-001, REQ-002
Setup:
1. Open /

Steps:
2. Fill "Note" with "*a* <b>_c_</b>" <!-- markup stays -->
3. Send POST /orders
   with json
   \`\`\`json
   {"a": 1}
   \`\`\`
4. Check that it worked
   - Expect status is 201

\`\`\`sh
curl /orders
\`\`\`

Expect status is 200

#### Cleanup
- Send DELETE /orders

### Refunds

#### An empty cart
- Covers: \`EDGE-001\`
- [ ] Open /cart
`;

async function lint(content, ...args) {
  const outcome = await project({ 'spec.md': content }).run(['lint', 'spec.md', ...args]);
  return { ...outcome, spec: outcome.json?.specs[0] };
}

describe('lint', () => {
  it('reads requirements from tables and lists, and gives ids to those without', async () => {
    const { spec } = await lint(markdown, '--json');
    assert.deepEqual(spec.requirements, [
      { id: 'REQ-001', kind: 'requirement', text: 'An order is stored', line: 10 },
      { id: 'REQ-002', kind: 'requirement', text: 'It is mailed within a minute', line: 12 },
      { id: 'REQ-003', kind: 'requirement', text: 'A refund is possible', line: 14 },
      { id: 'EDGE-001', kind: 'edge-case', text: 'An empty cart is refused', line: 18 },
    ]);
  });

  it('reads every line of a scenario as a step or as prose', async () => {
    const { spec } = await lint(markdown, '--json');
    assert.deepEqual(
      spec.scenarios.map(({ id, title, covers }) => [id, title, covers]),
      [
        ['VS-1', 'Ordering', ['REQ-001', 'REQ-002']],
        ['VS-2', 'An empty cart', ['EDGE-001']],
      ],
    );
    assert.deepEqual(
      spec.scenarios[0].steps.map(({ line, text, runnable }) => [line, text, runnable]),
      [
        [33, 'Open /', true],
        [36, 'Fill "Note" with "*a* <b>_c_</b>"', true],
        [37, 'Send POST /orders with json', true],
        [42, 'Check that it worked', false],
        [43, 'Expect status is 201', true],
        [45, 'curl /orders', true],
        [49, 'Expect status is 200', true],
        [52, 'Send DELETE /orders', true],
      ],
    );
  });

  it('needs no config, and warns of what verify would not pass', async () => {
    const { code, stdout, stderr } = await lint(markdown);
    assert.equal(code, 0);
    assert.match(stdout, /VS-1 {2}Ordering \(7 of 8 steps run as written; covers REQ-001, REQ-002\)/);
    for (const warning of [
      /^spec.md:42:\d+: warning: This is prose/m,
      /^spec.md:56: warning: VS-2 has no expectation/m,
      /^spec.md:14: warning: No scenario covers REQ-003/m,
    ])
      assert.match(stderr, warning);
  });

  it('reads CRLF, a byte-order mark, no-break spaces and UTF-16 as the clean file', async () => {
    const { spec } = await lint(markdown, '--json');
    for (const content of [
      markdown.replaceAll('\n', '\r\n'),
      `\ufeff${markdown}`,
      markdown.replaceAll('# ', '#\u00a0'),
      Buffer.from(`\ufeff${markdown}`, 'utf16le'),
    ]) {
      assert.deepEqual((await lint(content, '--json')).spec, spec);
    }
  });

  it('exits 2 for an error, and still prints what it read', async () => {
    const { code, spec } = await lint(markdown.replace('`EDGE-001`', 'EDGE-002'), '--json');
    assert.deepEqual([code, spec.scenarios.length, spec.problems[0].line], [2, 2, 57]);
  });
});
