/** Controls that Tab cannot reach, focus that cannot be seen, and focus that cannot get out. */

import type { PageElement } from '../core/page.ts';
import { count } from '../core/text/wording.ts';
import { keyboard } from '../page/focus.ts';
import type { AuditedPage, PageAudit, VisitedPage } from './audit.ts';
import { type Defect, grouped, inRegion, placeOf } from './defect.ts';

type Check = 'unreachable' | 'no-focus' | 'trap';
export type KeyboardFaults = Record<Check, PageElement[]>;

declare module '../core/page.ts' {
  interface PageRecord {
    keyboard?: KeyboardFaults;
  }
}

type Calls = typeof keyboard;

export const keyboardAudit: PageAudit<KeyboardFaults, (name: keyof Calls, ...args: unknown[]) => unknown> = {
  id: 'keyboard',
  since: 2,
  field: 'keyboard',
  device: 'as-seen',
  disturbs: true,
  inPage: (name, ...args) => Reflect.apply(keyboard[name], null, args),
  collect: async (page, visited) => ({
    unreachable: await call(page, 'unreachable'),
    'no-focus': needsScripts(visited)
      ? (await call(page, 'withoutOutline')).map(({ element }) => element)
      : await withoutVisibleFocus(page),
    trap: await traps(page, visited),
  }),
  confirm: async (faults, visited) =>
    needsScripts(visited) ? { ...faults, 'no-focus': await alsoWithScripts(faults['no-focus'], visited) } : faults,
  judge: (faults, { url, device }) =>
    (Object.keys(wording) as Check[]).flatMap((check) =>
      keyboardDefects(check, faults[check], url).map((defect) => ({ ...defect, device })),
    ),
  describe: (faults) => ({
    facts: [
      `Keyboard: ${faults.unreachable.length} out of reach, ${faults['no-focus'].length} with no visible focus, ${count(faults.trap.length, 'trap')}`,
    ],
  }),
};

const most = { pictured: 6, presses: 80 };
const margin = 8;

function call<Name extends keyof Calls>(page: AuditedPage, name: Name, ...args: Parameters<Calls[Name]>) {
  return page.measure(keyboardAudit, name, ...args) as Promise<ReturnType<Calls[Name]>>;
}

/** A shadow, a colour or an underline may stand in for the outline, so the pixels decide. */
async function withoutVisibleFocus(page: AuditedPage): Promise<PageElement[]> {
  const found: PageElement[] = [];
  // Scripts that draw the focus do so once a key has been used.
  await page.press('Shift');
  for (const [index, { element, area }] of (await call(page, 'withoutOutline')).slice(0, most.pictured).entries()) {
    if (element.isOutOfView) continue;
    const [x, y] = [Math.max(0, area.x - margin), Math.max(0, area.y - margin)];
    const part = { x, y, width: area.width + 2 * margin, height: Math.min(area.height, 300) + 2 * margin };
    const unfocused = await page.glimpse(part);
    await call(page, 'focus', index);
    if (unfocused.equals(await page.glimpse(part))) found.push(element);
    await call(page, 'focus');
  }
  return found;
}

/** A script may draw the focus, and a copy has none. */
const needsScripts = ({ isLive, copy }: VisitedPage) => !isLive && copy.hasScripts;

async function alsoWithScripts(doubted: PageElement[], { copy, device, rerun, learnt }: VisitedPage) {
  const keyOf = ({ selector }: PageElement) => `no-focus ${selector}`;
  const untried = doubted.filter((element) => !learnt.has(keyOf(element)));
  if (untried.length > 0 && copy.source !== undefined) {
    const found = (await withoutVisibleFocus(await rerun(device))).map(keyOf);
    for (const key of untried.map(keyOf)) learnt.set(key, found.includes(key));
  }
  return doubted.filter((element) => learnt.get(keyOf(element)));
}

/** Only a script can hold the focus, so a copy has no trap. */
async function traps(page: AuditedPage, { isLive }: VisitedPage): Promise<PageElement[]> {
  if (!isLive) return [];
  const presses = Math.min((await call(page, 'beginTour')) + 10, most.presses);
  await call(page, 'noteStop');
  let hasEscaped = false;
  for (let pressed = 0; pressed < presses; pressed++) {
    await page.press('Tab');
    const stop = await call(page, 'noteStop');
    if (stop === 'left') break;
    const trap = stop === 'again' ? await call(page, 'trap') : undefined;
    if (stop === 'again' && (!trap || hasEscaped)) return trap ? [trap] : [];
    // An editor takes Tab for itself, and gives it back after Escape.
    if (trap) {
      await page.press('Escape');
      hasEscaped = true;
    }
  }
  return [];
}

const wording: Record<Check, { measured: string; required: string }> = {
  unreachable: { measured: 'can be clicked, but Tab does not reach it', required: 'a stop for Tab' },
  'no-focus': { measured: 'looks the same when it has the focus', required: 'a visible focus' },
  trap: { measured: 'holds the focus against Tab and Escape', required: 'a way out' },
};

const tagOf = ({ selector }: PageElement) => /\w+/.exec(selector.split(' > ').at(-1) ?? '')?.[0];

function keyboardDefects(check: Check, elements: PageElement[], url: string): Defect[] {
  const { measured, required } = wording[check];
  return grouped(elements, (element) => `${check} ${placeOf(element, url)} ${element.selector}`).map(
    ([cause, group]) => {
      const [first] = group;
      const more = group.length > 1 ? `, and so for ${group.length - 1} more like it` : '';
      return {
        rule: 'keyboard',
        check,
        cause,
        // One reset of the outline is nearly always behind all that have none.
        sharedWith: [check === 'no-focus' ? check : `${check} ${tagOf(first)}`],
        severity: check === 'no-focus' ? 'minor' : 'major',
        message: `${first.name}${inRegion(first)} ${measured}${more}`,
        measured,
        required,
        url,
        elements: group,
      };
    },
  );
}
