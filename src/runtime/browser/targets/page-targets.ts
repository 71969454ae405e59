/** What a page shows, as targets that a step could name. */

import { inTime } from '../../../core/system/waiting.ts';
import type { Target, Text } from '../../../steps/step.ts';
import { roles } from '../../../steps/target.ts';
import type { Tab } from '../tab.ts';
import { testIdOf } from './test-id.ts';

const most = { targets: 300, frames: 5, words: 80 };
const fieldRoles = /^(textbox|searchbox|combobox|spinbutton)$/;
/** A step finds these by their role alone. */
const tellingRoles =
  /^(alert|status|dialog|alertdialog|progressbar|slider|button|checkbox|radio|switch|textbox|combobox)$/;
/** Their names are only all that is inside them. */
const boxRoles = /^(row|rowgroup|listitem)$/;

const textOf = (words: string): Text => ({ template: words.replaceAll('${', '\\${'), style: 'quoted' });

/** A line of Playwright's snapshot, such as `- button "Save" [disabled]` or `- paragraph: Thanks`. */
function targetsInLine(line: string): Target[] {
  const unquoted = line.replace(
    /^(\s*- )'(.*)'(:.*)?$/,
    (_, dash, key, rest = '') => dash + key.replaceAll("''", "'") + rest,
  );
  const [, role = '', quoted, content = ''] =
    /^\s*- (\w+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[[^\]]*\])*(?:: (.*)|:)?$/.exec(unquoted) ?? [];
  const name: string | undefined = quoted && JSON.parse(quoted);
  const words = content.replace(/^"(.*)"$/, '$1').replaceAll('\\"', '"');
  if (name && boxRoles.test(role)) return [];
  if (name && name.length <= most.words) {
    const value = textOf(name);
    return fieldRoles.test(role) ? [{ by: 'field', value }] : roles.includes(role) ? [{ by: 'role', role, value }] : [];
  }
  const isText = /[\p{L}\p{N}]/u.test(words) && !fieldRoles.test(role) && words.length <= 2 * most.words;
  return [
    ...(tellingRoles.test(role) ? [{ by: 'role', role } as const] : []),
    ...(isText ? [{ by: 'text', value: textOf(words) } as const] : []),
  ];
}

/** Of several alike, each gets its place. */
function numbered(targets: Target[]): Target[] {
  const groups = Map.groupBy(targets, (target) => JSON.stringify(target));
  return targets.map((target) => {
    const alike = groups.get(JSON.stringify(target)) ?? [];
    return alike.length > 1 ? { ...target, ordinal: alike.indexOf(target) + 1 } : target;
  });
}

const targetsInTree = (tree: string) => numbered(tree.split('\n').flatMap(targetsInLine));

async function targetsInFrames({ page }: Tab): Promise<Target[]> {
  const frames = page.frames().length > 1 ? await page.locator('iframe').visible().all() : [];
  const lists = frames.slice(0, most.frames).map(async (frame) => {
    const title = (await frame.getAttribute('title')) || (await frame.getAttribute('name'));
    const tree = await frame.contentFrame().locator('body').ariaSnapshot({ timeout: 1000 });
    return targetsInTree(tree).map((target) => (title ? { ...target, frame: textOf(title) } : target));
  });
  return (await Promise.all(lists.map((list) => inTime(list, 1500, () => []).catch(() => [])))).flat();
}

/** In the order of the page, with its frames and its test ids last. `tree` is its accessibility tree. */
export async function targetsOn(tab: Tab, tree: string): Promise<Target[]> {
  const testIds = (await tab.call('testIds', testIdOf(tab.page))).map(
    (id): Target => ({ by: 'testid', value: textOf(id) }),
  );
  return [...targetsInTree(tree).slice(0, most.targets), ...(await targetsInFrames(tab)), ...testIds];
}
