import type { Cursor } from './cursor.ts';
import { asCode, printText, readInline } from './literals.ts';
import type { Slot } from './pattern.ts';
import type { Target } from './step.ts';

export const roles = (
  'alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox ' +
  'complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid ' +
  'gridcell group heading img insertion link list listbox listitem log main marquee math meter menu menubar menuitem ' +
  'menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio radiogroup ' +
  'region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript ' +
  'superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem'
).split(' ');

export const finders = ['field', 'text', 'testid', 'css'] as const;

const maxNesting = 16;

function readOrdinal(cursor: Cursor): Target['ordinal'] {
  const word = cursor.word ?? '';
  const ordinal = word === 'last' ? word : word === 'first' ? 1 : Number(/^([1-9]\d*)(?:st|nd|rd|th)$/.exec(word)?.[1]);
  if (!ordinal) return undefined;
  cursor.at++;
  return ordinal;
}

function printOrdinal(ordinal: number | 'last'): string {
  if (ordinal === 'last' || ordinal === 1) return ordinal === 1 ? 'first' : ordinal;
  const teen = Math.floor(ordinal / 10) % 10 === 1;
  return ordinal + ((!teen && ['th', 'st', 'nd', 'rd'][ordinal % 10]) || 'th');
}

function readElement(cursor: Cursor): Target | undefined {
  const by = finders.find((finder) => finder === cursor.word);
  const role = cursor.word === 'image' ? 'img' : roles.find((name) => name === cursor.word);
  if (!by && !role) {
    const value = cursor.take('a target such as button "Save"', (token) =>
      token.style === 'word' ? undefined : { template: token.value, style: token.style },
    );
    return value && { by: 'name', value };
  }
  cursor.at++;
  // In `Press End in slider 3 times`, the number is no name.
  const isCount = cursor.next?.style === 'word' && cursor.tokens[cursor.at + 1]?.value.toLowerCase() === 'times';
  const value = isCount ? undefined : readInline(cursor);
  if (role) return { by: 'role', role, ...(value && { value }) };
  return by && value && { by, value: by === 'css' ? asCode(value) : value };
}

function readTarget(cursor: Cursor, depth: number): Target | undefined {
  const ordinal = readOrdinal(cursor);
  const found = depth < maxNesting ? readElement(cursor) : undefined;
  if (!found) return undefined;
  if (ordinal) found.ordinal = ordinal;
  if (cursor.keyword('containing')) {
    found.containing = readInline(cursor);
    if (!found.containing) return undefined;
  }
  if (cursor.keyword('near')) {
    found.near = readTarget(cursor, depth + 1);
    return found.near && found;
  }
  if (cursor.keyword('in frame')) {
    found.frame = readInline(cursor);
    return found.frame && found;
  }
  if (!cursor.keyword('in')) return found;
  found.inside = readTarget(cursor, depth + 1);
  return found.inside && found;
}

export function printTarget(target: Target): string {
  if (target.by === 'playwright') return target.value.template;
  return [
    target.ordinal && printOrdinal(target.ordinal),
    target.by === 'role' ? target.role : target.by !== 'name' && target.by,
    target.value && printText(target.value),
    target.containing && `containing ${printText(target.containing)}`,
    target.near && `near ${printTarget(target.near)}`,
    target.inside && `in ${printTarget(target.inside)}`,
    target.frame && `in frame ${printText(target.frame)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const target: Slot<Target> = {
  read: (cursor) => cursor.attempt(() => readTarget(cursor, 0)),
  print: printTarget,
};
