import type { PageImage, PageWidth } from '../core/page.ts';
import { pause } from './activity.ts';
import { boxOf, pageElement } from './description.ts';
import { childrenOf, elementsIn } from './flat-tree.ts';
import { nextFrame } from './timing.ts';
import { isPinnedSideways, isRendered } from './visibility.ts';

const root = () => document.scrollingElement ?? document.documentElement;

export function pageWidth(device: number): PageWidth {
  const edge = Math.min(root().clientWidth, device) + 1;
  const offenders: PageWidth['offenders'] = [];
  const search = (parent: Element) => {
    for (const child of childrenOf(parent)) {
      if (!(child instanceof Element) || offenders.length >= 20) continue;
      const style = getComputedStyle(child);
      if (style.position === 'fixed' || style.display === 'none') continue;
      const rect = child.getBoundingClientRect();
      const found = offenders.length;
      if (rect.right + scrollX <= edge && (style.overflowX === 'visible' || child === document.body)) search(child);
      // Text that cannot wrap spills out of a box that itself fits.
      const spills =
        offenders.length === found && style.overflowX === 'visible' && rect.left + scrollX + child.scrollWidth > edge;
      if (rect.right + scrollX <= edge && !spills) continue;
      const box = boxOf(new DOMRect(rect.x, rect.y, Math.max(rect.width, spills ? child.scrollWidth : 0), rect.height));
      offenders.push({ ...pageElement(child), box });
    }
  };
  search(document.documentElement);
  const widest = Math.max(innerWidth, isPinnedSideways() ? 0 : root().scrollWidth);
  return {
    // A phone zooms out to show what overflows, and the zoom can round the width up.
    page: widest > root().clientWidth + 1 ? widest : root().clientWidth,
    device,
    hasViewportTag: /width|initial-scale/.test(
      document.querySelector<HTMLMetaElement>('meta[name=viewport i]')?.content ?? '',
    ),
    offenders: offenders.sort((a, b) => b.box.x + b.box.width - (a.box.x + a.box.width)),
  };
}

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
    y + innerHeight < Math.min(root().scrollHeight, maxHeight) && performance.now() < deadline;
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

/** Images that are still loading when the time is up are `pending`. */
export async function images(waitMs: number): Promise<(PageImage & { pending: boolean })[]> {
  const sources = elementsIn(document).flatMap((element): [Element, string][] => {
    if (element instanceof HTMLImageElement) {
      const url = element.currentSrc || (element.getAttribute('src') ? element.src : '');
      return url && isRendered(element) ? [[element, url]] : [];
    }
    const url = /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];
    return url && !url.startsWith('data:') && isRendered(element) ? [[element, url]] : [];
  });
  const timeUp = pause(waitMs);
  const outcomes = sources.slice(0, 1000).map(async ([element, url]) => {
    const settled = element instanceof HTMLImageElement && element.complete;
    // A second image loads the address without the wait for scrolling, and leaves the page's own alone.
    const image = settled ? element : Object.assign(new Image(), { src: url });
    const decoded =
      image.naturalWidth > 0
        ? true
        : image.decode().then(
            () => true,
            () => image.naturalWidth > 0,
          );
    const loaded = await Promise.race([decoded, timeUp]);
    return {
      ...pageElement(element),
      url: url.startsWith('data:') ? url.slice(0, 40) : url,
      loaded: loaded === true,
      pending: loaded === undefined,
    };
  });
  return Promise.all(outcomes);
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
    height: Math.max(root().scrollHeight, screenHeight),
    screenHeight,
  };
}
