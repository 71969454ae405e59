/** What code measured where a model's review of the pictures pointed. */

import type { Device } from '../core/device.ts';
import type { PageElement } from '../core/page.ts';
import { pageElement } from '../page/description.ts';
import { ancestry, parentOf } from '../page/flat-tree.ts';
import { linesOf, visibleTexts } from '../page/visibility.ts';
import type { PageAudit } from './audit.ts';
import type { Defect } from './defect.ts';
import { inRegion, placeOf } from './defect.ts';

export const inspectionKinds = ['small-text', 'clipped-text', 'overlap', 'off-screen', 'stretched-image'] as const;

export interface Inspection {
  kind: (typeof inspectionKinds)[number];
  device: Device;
  element: PageElement;
  /** The second element of an overlap. */
  other?: PageElement;
  /** Pixels of font size, of hidden text, of the overlap's shorter side or beyond the screen; or the factor of stretch. */
  value: number;
}

declare module '../core/page.ts' {
  interface PageRecord {
    inspections?: Inspection[];
  }
}

export const visualAudit: PageAudit<Inspection[], typeof inspect> = {
  id: 'visual',
  field: 'inspections',
  device: 'as-seen',
  inPage: inspect,
  judge: (inspections, { url }) => visualDefects(inspections, url),
  describe: () => ({ facts: [] }),
};

interface Rule {
  breaks(value: number): boolean;
  measured(inspection: Inspection): string;
  required: string;
}

/** A model chooses where to measure. The bounds are ours, so that its opinion is never the finding. */
const rules: Record<Inspection['kind'], Rule> = {
  'small-text': { breaks: (px) => px < 12, measured: ({ value }) => `has ${value} px text`, required: '12 px' },
  'clipped-text': {
    breaks: (px) => px >= 4,
    measured: ({ value }) => `has ${Math.round(value)} px of its text cut off`,
    required: 'no cut',
  },
  overlap: {
    breaks: (px) => px >= 8,
    measured: ({ value, other }) => `overlaps ${other?.name} by ${Math.round(value)} px`,
    required: 'no overlap',
  },
  'off-screen': {
    breaks: (px) => px >= 4,
    measured: ({ value }) => `reaches ${Math.round(value)} px past the screen`,
    required: 'none past it',
  },
  'stretched-image': {
    breaks: (factor) => factor >= 1.1,
    measured: ({ value }) => `is stretched ${value} times`,
    required: 'its own proportions',
  },
};

function visualDefects(inspections: Inspection[], url: string): Defect[] {
  return inspections.flatMap((inspection): Defect[] => {
    const { kind, device, element, other, value } = inspection;
    const { breaks, required } = rules[kind];
    if (!breaks(value)) return [];
    const measured = rules[kind].measured(inspection);
    const cause = `${kind} ${placeOf(element, url)} ${[element.selector, other?.selector].sort().join(' ')}`;
    const message = `On a ${device}, ${element.name}${inRegion(element)} ${measured}; ${required} needed`;
    return [
      {
        rule: 'visual',
        check: kind,
        cause,
        severity: 'minor',
        message,
        measured,
        required,
        url,
        device,
        elements: other ? [element, other] : [element],
      },
    ];
  });
}

// What follows runs in the page.

const most = (values: number[]) => (values.length ? values.reduce((a, b) => Math.max(a, b)) : undefined);
const styleOf = (text: Text) => getComputedStyle(parentOf(text) ?? document.body);

/** An ellipsis or a line clamp is a cut that somebody chose. */
function clippedBy(text: Text): number {
  const cuts = [...ancestry(parentOf(text))].flatMap((box) => {
    const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(box);
    if (box.matches('html, body') || textOverflow === 'ellipsis' || webkitLineClamp !== 'none') return [];
    const frame = box.getBoundingClientRect();
    return linesOf(text).flatMap((line) => [
      /hidden|clip/.test(overflowX) ? line.right - frame.right : 0,
      // A line's box is taller than its letters.
      /hidden|clip/.test(overflowY) ? line.bottom - line.height / 4 - frame.bottom : 0,
    ]);
  });
  return most(cuts) ?? 0;
}

function scrollsSideways(element: Element): boolean {
  return [...ancestry(parentOf(element))].some(
    (box) => !box.matches('html, body') && /auto|scroll/.test(getComputedStyle(box).overflowX),
  );
}

function measure(kind: Inspection['kind'], element: Element, other?: Element): number | undefined {
  const texts = visibleTexts(element);
  const box = element.getBoundingClientRect();
  switch (kind) {
    case 'small-text':
      return most(texts.map((text) => Number.parseFloat(styleOf(text).fontSize) * (visualViewport?.scale ?? 1)));
    case 'clipped-text':
      return most(texts.map(clippedBy));
    case 'off-screen':
      return scrollsSideways(element)
        ? 0
        : Math.max(-(box.left + scrollX), box.right + scrollX - document.documentElement.clientWidth);
    case 'stretched-image': {
      if (
        !(element instanceof HTMLImageElement) ||
        !element.naturalHeight ||
        getComputedStyle(element).objectFit !== 'fill'
      )
        return undefined;
      const factor = box.width / box.height / (element.naturalWidth / element.naturalHeight);
      return Math.max(factor, 1 / factor);
    }
    case 'overlap': {
      // Of words on words: text over a picture, or a box inside a box, is how pages are made.
      if (!other || element.contains(other) || other.contains(element)) return undefined;
      const theirs = visibleTexts(other).flatMap(linesOf);
      const shorterSide = (a: DOMRect, b: DOMRect) =>
        Math.min(
          Math.min(a.right, b.right) - Math.max(a.left, b.left),
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
        );
      return most(texts.flatMap(linesOf).flatMap((line) => theirs.map((their) => shorterSide(line, their))));
    }
  }
}

export function inspect(
  kind: Inspection['kind'],
  element: Element,
  other?: Element,
): Omit<Inspection, 'kind' | 'device'> | undefined {
  const value = measure(kind, element, other);
  if (value === undefined || !Number.isFinite(value)) return undefined;
  return { element: pageElement(element), other: other && pageElement(other), value: Math.round(value * 100) / 100 };
}
