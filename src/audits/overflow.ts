import type { PageWidth } from '../core/page.ts';
import { type Defect, placeOf } from './defect.ts';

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
      message: size + culprit,
      subject: widest ? undefined : 'html',
      elements: offenders,
    },
  ];
}
