import type { Box } from '../core/page.ts';
import { elementsIn } from './flat-tree.ts';
import { nextFrame, pause } from './watchers/activity.ts';

export const scroller = () => document.scrollingElement ?? document.documentElement;

/**
 * Half faded or half grown, a page measures wrong. So short animations are taken to their end, and endless ones stopped.
 * A long one may be a message that takes itself away.
 */
export function endAnimations(): void {
  const roots = [document, ...elementsIn(document).flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  for (const animation of roots.flatMap((tree) => tree.getAnimations())) {
    if (animation.playState !== 'running' || animation.timeline !== document.timeline) continue;
    const endsAt = Number(animation.effect?.getComputedTiming().endTime);
    if (endsAt === Infinity) animation.cancel();
    else if (endsAt <= 2000 && animation.playbackRate !== 0) animation.finish();
  }
}

/** Scrolls down a screen at a time so that lazy content loads, and comes back. An endless page ends at the limit. */
export async function scrollThrough(maxHeight: number): Promise<void> {
  const [left, top] = [scrollX, scrollY];
  const deadline = performance.now() + 5000;
  const more = (y: number) =>
    y + innerHeight < Math.min(scroller().scrollHeight, maxHeight) && performance.now() < deadline;
  for (let y = 0; more(y); ) {
    y += innerHeight;
    scrollTo({ left: 0, top: y, behavior: 'instant' });
    await nextFrame();
    await nextFrame();
    // The end of a list may be what asks for more of it.
    if (!more(y)) await pause(100);
  }
  scrollTo({ left, top, behavior: 'instant' });
}

export function links(): { url: string; text: string }[] {
  return elementsIn(document)
    .filter((element) => element instanceof HTMLAnchorElement)
    .filter((link) => link.hasAttribute('href') && !link.getAttribute('href')?.startsWith('#'))
    .map((link) => ({ url: link.href, text: `${link.textContent} ${link.ariaLabel ?? ''} ${link.title}`.trim() }));
}

/** The part of the document that fills the screen's width, which is more than the screen when a phone zooms out. */
export function extent(): { width: number; height: number; screenHeight: number } {
  const screenHeight = visualViewport?.height ?? innerHeight;
  return {
    width: visualViewport?.width ?? innerWidth,
    height: Math.max(scroller().scrollHeight, screenHeight),
    screenHeight,
  };
}

export function isOnScreen({ x, y, width, height }: Box): boolean {
  const {
    pageLeft = scrollX,
    pageTop = scrollY,
    width: wide = innerWidth,
    height: tall = innerHeight,
  } = visualViewport ?? {};
  return x >= pageLeft && x + width <= pageLeft + wide && y >= pageTop && y + height <= pageTop + tall;
}

export function scrollToBox(box: Box): void {
  const { x, y, width, height } = box;
  if (!isOnScreen(box))
    scrollTo({ left: x + width - innerWidth, top: y + (height - innerHeight) / 2, behavior: 'instant' });
}
