import type { Locator as Handle } from 'playwright-core';
import { ActionError } from '../../../core/errors.ts';
import type { Box } from '../../../core/page.ts';
import { sleep } from '../../../core/system/waiting.ts';
import type { Tab } from '../tab.ts';

/** Libraries begin a drag after a pause or a distance, to tell it from a click. */
const holdMs = 300;
const nudgePx = 12;
/** A sortable list swaps two items once the pointer is past the middle. */
const pastMiddlePx = 4;
const moves = 8;

export interface Drag {
  findDestination(): Promise<Handle>;
  /** The destination is not there until something is picked up. */
  showsLate: boolean;
}

function centreOf(box: Box | null): { x: number; y: number } {
  if (!box) throw new ActionError('unusable', 'It has no place on the screen');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** With the mouse itself, which native drag and drop and the libraries that follow the pointer all see. */
export async function drag(
  tab: Tab,
  element: Handle,
  { findDestination, showsLate }: Drag,
  timeout: number,
): Promise<void> {
  const { mouse } = tab.page;
  const early = showsLate ? undefined : await (await findDestination()).elementHandle({ timeout });
  const grip = await element.evaluateHandle((node) => __proofgate.onElements.dragHandleOf(node), undefined, {
    timeout,
  });
  await grip.hover({ timeout });
  const from = centreOf(await grip.boundingBox());
  await mouse.down();
  try {
    await sleep(holdMs);
    await mouse.move(from.x + nudgePx, from.y, { steps: 3 });
    await tab.call('nextFrame');
    const destination = early ?? (await (await findDestination()).elementHandle({ timeout }));
    await destination.evaluate((node) => node.scrollIntoView({ block: 'nearest', behavior: 'instant' }));
    const middle = centreOf(await destination.boundingBox());
    const to = {
      x: middle.x + Math.sign(middle.x - from.x) * pastMiddlePx,
      y: middle.y + Math.sign(middle.y - from.y) * pastMiddlePx,
    };
    for (let move = 1; move <= moves; move++) {
      await mouse.move(from.x + ((to.x - from.x) * move) / moves, from.y + ((to.y - from.y) * move) / moves);
      await tab.call('nextFrame');
    }
    // Native drag and drop needs a second move over the destination.
    await mouse.move(to.x, to.y + 1);
    await sleep(100);
  } finally {
    await mouse.up();
  }
  // A library swallows the click that follows a drop.
  await sleep(100);
}
