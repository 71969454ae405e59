import type { PlainLocator } from '../../core/record.ts';
import type { Use } from '../../steps/locator.ts';
import type { Target } from '../../steps/step.ts';
import { call, object, string } from './code.ts';
import type { Script, Turn } from './script.ts';

/** Playwright's own locator where the rehearsal found the same elements with it, and a fixture's otherwise. */
export function locatorFor({ script, passed }: Turn, target: Target, use: Use): string {
  const plain = passed?.rehearsed?.locator;
  return plain ? plainLocator(script, target, plain) : faithfulLocator(script, target, use);
}

function plainLocator(script: Script, target: Target, { by, role = '', visible, inside }: PlainLocator): string {
  const { values } = script;
  const scope = target.inside && inside ? plainLocator(script, target.inside, inside) : script.page;
  const text = target.value && (by === 'css' ? values.selector(target.value) : values.text(target.value));
  const exact = '{ exact: true }';
  const found = {
    role: call(
      'getByRole',
      string(role),
      text &&
        object([
          ['name', text],
          ['exact', 'true'],
        ]),
    ),
    label: call('getByLabel', text, exact),
    placeholder: call('getByPlaceholder', text, exact),
    text: call('getByText', text, exact),
    testid: call('getByTestId', text),
    css: call('locator', text),
  }[by];
  const filter = object([
    ['hasText', target.containing && values.text(target.containing)],
    ['visible', visible && 'true'],
  ]);
  return `${scope}.${found}${filter === '{}' ? '' : `.filter(${filter})`}${ordinalOf(target)}`;
}

export function faithfulLocator(script: Script, target: Target, use: Use): string {
  let outermost = target;
  while (outermost.inside) outermost = outermost.inside;
  const found = within(script, target, use, true);
  if (!outermost.frame) return found;
  return `${script.call('frame', script.page, script.values.text(outermost.frame))}.locator(${found})`;
}

function within(script: Script, target: Target, use: Use, mayBeHidden: boolean): string {
  const { values } = script;
  const byMarkup = target.by === 'css' || target.by === 'testid';
  const { inside } = target;
  const scope = inside ? within(script, inside, 'read', byMarkup || !inside.ordinal) : script.page;
  const part = target.containing && values.text(target.containing);
  if (target.by === 'css' || target.by === 'testid') {
    const marked =
      target.by === 'css'
        ? // The prefix keeps a selector from naming another of Playwright's engines.
          `${scope}.locator(${values.selector({ ...target.value, template: `css=${target.value.template}` })})`
        : `${scope}.getByTestId(${values.text(target.value)})`;
    const seen = mayBeHidden && (use === 'read' || use === 'upload') ? marked : script.call('shown', marked);
    return (part ? script.call('containing', seen, part) : seen) + ordinalOf(target);
  }
  const name = target.value && values.text(target.value);
  if (target.by === 'role') return script.call('byRole', scope, string(target.role), name, part) + ordinalOf(target);
  const bare = use === 'enter' || use === 'upload' ? 'byField' : 'byName';
  const helper = ({ field: 'byField', text: 'byText', name: bare } as const)[target.by];
  return script.call(helper, scope, name, part) + ordinalOf(target);
}

function ordinalOf({ ordinal }: Target): string {
  if (ordinal === undefined) return '';
  return ordinal === 'last' ? '.last()' : ordinal === 1 ? '.first()' : `.nth(${ordinal - 1})`;
}
