import type { TapTarget } from '../core/page.ts';
import { count } from '../core/wording.ts';
import { type Defect, grouped, inRegion, placeOf } from './defect.ts';

export const comfortableSide = 44;
/** Below this a finger often misses; above it the target is only tight. */
const majorBelow = 36;

export function tapTargetDefects(targets: TapTarget[], url: string, needed = comfortableSide): Defect[] {
  const small = targets.filter((target) => !target.inSentence && Math.min(target.width, target.height) < needed);
  return grouped(small, (target) => causeOf(target, url)).map(([cause, group]) => {
    const [first] = group;
    const sides = (['height', 'width'] as const).filter((side) => group.some((target) => target[side] < needed));
    const shared = sides.filter((side) => group.every((target) => target[side] < needed));
    const measured = (shared.length ? shared : sides)
      .map(
        (side) =>
          `${range(
            group.map((target) => target[side]),
            needed,
          )} px ${side === 'height' ? 'tall' : 'wide'}`,
      )
      .join(' and ');
    const subject =
      group.length === 1
        ? `${first.name}${inRegion(first)} is`
        : `${count(group.length, first.noun, plural(first.noun))}${inRegion(first)} are`;
    const shortest = group.reduce((least, { width, height }) => Math.min(least, width, height), needed);
    return {
      ...{ rule: 'tap-targets', check: 'size', cause, url, measured, device: 'phone' },
      severity: shortest < majorBelow ? 'major' : 'minor',
      message: `${subject} ${measured}; ${needed} px needed`,
      required: `${needed} px`,
      elements: group,
    };
  });
}

/** A class is a style that pages share. Bare tags in a page's own content say nothing of the kind. */
function causeOf(target: TapTarget, url: string): string {
  const [parent = '', own = parent] = target.selector.split(' > ').map((step) => step.split('.', 2).join('.'));
  const style = own.includes('.') ? own : `${parent} > ${own}`;
  const place = target.region === 'main' && !style.includes('.') ? placeOf(target, url) : target.region;
  return `${place} ${target.noun} ${style}`;
}

const plural = (noun: string) => (/(x|ch)$/.test(noun) ? `${noun}es` : `${noun}s`);

function range(lengths: number[], needed: number): string {
  const sorted = lengths.toSorted((a, b) => a - b);
  // 43.6 must not be rounded up to the 44 that it misses.
  const [least, most] = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map((px) =>
    Math.round(px) === needed ? px : Math.round(px),
  );
  return least === most ? String(least) : `${least} to ${most}`;
}
