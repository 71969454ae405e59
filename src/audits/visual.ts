import type { Inspection } from '../core/page.ts';
import { type Defect, inRegion, placeOf } from './defect.ts';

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

export function visualDefects(inspections: Inspection[], url: string): Defect[] {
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
