import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';
import { oneLine, printable } from '../../src/core/text/wording.ts';
import { html } from '../../src/report/html/markup.ts';
import { block, code, table, text } from '../../src/report/markdown-text.ts';
import { anyText, forAll } from './cases.js';

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');
const elementsIn = (node) =>
  (node.childNodes ?? []).flatMap((child) => (child.value ? [] : [child, ...elementsIn(child)]));

/** What a reader sees, and the elements that it is in. A bare address may be a link, since it still reads the same. */
function rendered(markdown) {
  const page = micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true });
  const elements = elementsIn(parseFragment(page)).filter(({ nodeName }) => nodeName !== 'a');
  const shown = (name) =>
    elements.filter(({ nodeName }) => nodeName === name).map((node) => textOf(node).replaceAll('\u200b', ''));
  return { names: elements.map(({ nodeName }) => nodeName).join(' '), shown };
}

/** A report has no control characters, and markdown joins white space. */
const withLine = anyText
  .map((raw) => [raw, oneLine(printable(raw)).replaceAll('\u200b', '')])
  .filter(([, line]) => line !== '');

test('any text reads the same in a paragraph and in a list item', async () => {
  await forAll(400, withLine, ([raw, line]) => {
    const { names, shown } = rendered(`${text(raw)}\n\n- ${text(raw)}\n- a ${code(raw)}`);
    assert.deepEqual([names, ...shown('p'), ...shown('li')], ['p ul li li code', line, line, `a ${line}`]);
  });
});

test('any text reads the same in the cell of a table', async () => {
  await forAll(400, withLine, ([raw, line]) => {
    const { names, shown } = rendered(table(['a', 'b', 'c'], [[text(raw), code(raw), 'end']]));
    assert.deepEqual([names, ...shown('td')], ['table thead tr th th th tbody tr td td code td', line, line, 'end']);
  });
});

test('any text stays inside its fence', async () => {
  await forAll(300, anyText, (raw) => {
    const { children } = fromMarkdown(`${block(raw)}\n\nend`, {
      extensions: [gfm()],
      mdastExtensions: [gfmFromMarkdown()],
    });
    assert.deepEqual(
      children.map(({ type, value }) => value ?? type),
      [printable(raw).trimEnd(), 'paragraph'],
    );
  });
});

test('any text reads the same in HTML, as content and as an attribute', async () => {
  await forAll(500, anyText, (raw) => {
    const [element, ...others] = elementsIn(parseFragment(html`<p title="${raw}">${raw}</p>`.pieces.join('')));
    const value = printable(raw);
    assert.deepEqual([textOf(element), element.attrs, others], [value, [{ name: 'title', value }], []]);
  });
});
