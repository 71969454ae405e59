/** Reads Appium's page source, in the words of UiAutomator2 or of XCUITest, into one kind of element. */

export interface ScreenElement {
  tag: string;
  attributes: Record<string, string>;
  parent: ScreenElement | undefined;
  children: ScreenElement[];
  kind: 'button' | 'field' | 'toggle' | 'element';
  /** Its accessibility id, and on Android its resource id. */
  ids: string[];
  /** What it shows by itself. What has been typed into a field is not text on the screen. */
  text: string;
  hint: string;
  visible: boolean;
  enabled: boolean;
  box: { x: number; y: number; width: number; height: number };
}

const entities: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const markup = /<!--.*?-->|<(\/?)([^\s<>/!?]+)((?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/gs;

function unescaped(text: string): string {
  return text.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(code.replace(/^x/i, '0x'))) : (entities[name] ?? whole),
  );
}

/** Every element, in the order of the source. */
export function readScreen(source: string): ScreenElement[] {
  const elements: ScreenElement[] = [];
  let open: ScreenElement | undefined;
  for (const [, closing, tag, written = '', empty] of source.matchAll(markup)) {
    if (!tag) continue;
    if (closing) {
      open = open?.parent;
      continue;
    }
    const pairs = [...written.matchAll(/([^\s=]+)\s*=\s*(["'])(.*?)\2/gs)];
    const attributes = Object.fromEntries(pairs.map(([, name = '', , value = '']) => [name, unescaped(value)]));
    const element = elementOf(tag, attributes, open);
    open?.children.push(element);
    elements.push(element);
    if (!empty) open = element;
  }
  // Everything is absent from a source that was not understood.
  if (open || !elements.some(({ visible }) => visible)) throw new Error('Appium described no screen that can be read');
  return elements;
}

function elementOf(tag: string, attributes: Record<string, string>, parent?: ScreenElement): ScreenElement {
  const { text, label, hint, placeholderValue, displayed, visible, enabled, name, id } = attributes;
  const [kind, box] = [kindOf(tag, attributes), boxOf(attributes)];
  // On iOS the label of a container or a picture is spoken, and not shown.
  const shownLabel = tag.endsWith('StaticText') ? (attributes.value ?? label) : /(Button|Link)$/.test(tag) ? label : '';
  const resource = attributes['resource-id'];
  return {
    tag,
    attributes,
    parent,
    children: [],
    kind,
    box,
    ids: [attributes['content-desc'], name, id, resource, resource?.split(':id/')[1]].flatMap((given) => given || []),
    text: kind === 'field' ? '' : (text ?? shownLabel ?? ''),
    hint: hint ?? placeholderValue ?? '',
    visible: displayed !== 'false' && visible !== 'false' && box.width > 0 && box.height > 0,
    enabled: enabled !== 'false',
  };
}

function kindOf(tag: string, attributes: Record<string, string>): ScreenElement['kind'] {
  if (/(EditText|AutoCompleteTextView|Field|XCUIElementTypeTextView)$/.test(tag)) return 'field';
  if (attributes.checkable === 'true' || /(Switch|Toggle|CheckBox|RadioButton)$/.test(tag)) return 'toggle';
  return attributes.clickable === 'true' || /(Button|Link|Cell)$/.test(tag) ? 'button' : 'element';
}

function boxOf({ bounds, x, y, width, height }: Record<string, string>): ScreenElement['box'] {
  if (bounds === undefined)
    return { x: Number(x ?? 0), y: Number(y ?? 0), width: Number(width ?? 0), height: Number(height ?? 0) };
  const [left = 0, top = 0, right = 0, bottom = 0] = (bounds.match(/-?\d+/g) ?? []).map(Number);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function isWithin({ parent }: ScreenElement, outer: ScreenElement): boolean {
  return parent !== undefined && (parent === outer || isWithin(parent, outer));
}

/** The text that is shown in it. An iOS button repeats its label in a child. */
export function textOf(element: ScreenElement): string {
  const inner = element.children.map(textOf).filter(Boolean).join(' ');
  const own = element.visible && element.text !== inner ? element.text : '';
  return [own, inner].filter(Boolean).join(' ');
}

export function describeElement(element: ScreenElement): string {
  const name = textOf(element) || element.attributes.label || element.ids[0] || element.hint;
  const noun = element.kind === 'element' && element.text ? 'text' : element.kind;
  return name ? `${noun} "${name}"` : `${noun} ${element.tag}`;
}

/** It names what the element is, and not only where, so that a screen that has moved on finds nothing. */
export function xpathOf(element: ScreenElement, screen: ScreenElement[]): string {
  const quoted = (text: string) =>
    text.includes('"') ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `"${text}"`;
  const names = ['content-desc', 'resource-id', 'name', 'id', 'bounds', 'x', 'y', ...(element.text ? ['text'] : [])];
  const traits = Object.entries(element.attributes).filter(([name, value]) => value && names.includes(name));
  const alike = screen.filter(
    ({ tag, attributes }) => tag === element.tag && traits.every(([name, value]) => attributes[name] === value),
  );
  const tests = traits.map(([name, value]) => `[@${name}=${quoted(value)}]`).join('');
  return `(//${element.tag}${tests})[${alike.indexOf(element) + 1}]`;
}
