import { devices } from '../core/device.ts';
import type { PageElement } from '../core/page.ts';
import { boxOf, pageElement } from '../page/description.ts';
import { childrenOf } from '../page/flat-tree.ts';
import { scroller } from '../page/layout.ts';
import { isPinnedSideways } from '../page/visibility.ts';
import type { PageAudit } from './audit.ts';
import type { Defect } from './defect.ts';
import { placeOf } from './defect.ts';

export interface PageWidth {
  page: number;
  device: number;
  /** Without a viewport tag a phone lays a page out at 980 px. */
  hasViewportTag: boolean;
  /** The outermost elements that reach past the right edge. */
  offenders: PageElement[];
}

declare module '../core/page.ts' {
  interface PageRecord {
    width?: PageWidth;
  }
}

export const overflowAudit: PageAudit<PageWidth, typeof pageWidth> = {
  id: 'overflow',
  field: 'width',
  device: 'phone',
  inPage: pageWidth,
  collect: (page) => page.measure(overflowAudit, devices[page.device].width),
  judge: (width, { url }) => overflowDefects(width, url),
  describe: ({ device, page }) => ({ facts: [`Width on a ${device} px screen: ${page} px`] }),
};

export function overflowDefects({ page, device, hasViewportTag, offenders }: PageWidth, url: string): Defect[] {
  // Layout rounds to whole pixels.
  if (page <= device + 1) return [];
  const shared = {
    rule: 'overflow',
    severity: 'major',
    url,
    device: 'phone',
    measured: `${page} px`,
    required: `${device} px`,
  } as const;
  const size = `The page is ${page} px wide on a ${device} px screen`;
  if (!hasViewportTag && page >= 980 && device < 980) {
    const message = `${size}: it has no viewport tag with width=device-width`;
    return [{ ...shared, check: 'viewport', cause: 'viewport', message, subject: 'meta[name=viewport]', elements: [] }];
  }
  const [widest] = offenders;
  const cause = widest ? `${placeOf(widest, url)} ${widest.selector}` : 'page';
  const culprit = widest ? `: ${widest.selector} ends at ${Math.round(widest.box.x + widest.box.width)} px` : '';
  return [
    {
      ...shared,
      check: 'width',
      cause,
      sharedWith: widest && [widest.selector],
      message: size + culprit,
      subject: widest ? undefined : 'html',
      elements: offenders,
    },
  ];
}

/** Runs in the page. */
function pageWidth(device: number): PageWidth {
  const edge = Math.min(scroller().clientWidth, device) + 1;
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
  const widest = Math.max(innerWidth, isPinnedSideways() ? 0 : scroller().scrollWidth);
  return {
    // A phone zooms out to show what overflows, and the zoom can round the width up.
    page: widest > scroller().clientWidth + 1 ? widest : scroller().clientWidth,
    device,
    hasViewportTag: /width|initial-scale/.test(
      document.querySelector<HTMLMetaElement>('meta[name=viewport i]')?.content ?? '',
    ),
    offenders: offenders.sort((a, b) => b.box.x + b.box.width - (a.box.x + a.box.width)),
  };
}
