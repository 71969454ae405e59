/** Which of several matches belongs to another element, for `near`. */

import { selectorOf } from './description.ts';
import { ancestry, elementsIn } from './flat-tree.ts';

/** The way down from the smallest container of two elements to each of them. */
function forkOf(own: Element, anchor: Element) {
  const [up, anchorUp] = [[...ancestry(own)], [...ancestry(anchor)]];
  const container = up.find((box) => anchorUp.includes(box));
  if (!container) return undefined;
  return { container, branch: up[up.indexOf(container) - 1], anchorBranch: anchorUp[anchorUp.indexOf(container) - 1] };
}

/** Where Ada's row has no button, that of Bob's row is the nearest, and is not hers. */
function areTwoRecords(branch: Element | undefined, anchorBranch: Element | undefined, anchor: Element): boolean {
  if (!branch || !anchorBranch || branch.localName !== anchorBranch.localName) return false;
  if (branch.matches('tr, li, article, [role=row], [role=listitem], [role=article]')) return true;
  const isAlike = !branch.matches('td, th') && branch.classList[0] === anchorBranch.classList[0];
  return isAlike && elementsIn(branch).some((part) => selectorOf(part) === selectorOf(anchor));
}

/** The indexes of the matches that share the smallest container with one of the anchors. */
export function nearest(matches: Element[], anchors: Element[]): number[] {
  const sizes = matches.map((match) =>
    Math.min(
      ...anchors.map((anchor) => {
        const fork = forkOf(match, anchor);
        const isApart = !fork || areTwoRecords(fork.branch, fork.anchorBranch, anchor);
        return isApart ? Infinity : fork.container.querySelectorAll('*').length;
      }),
    ),
  );
  const least = Math.min(...sizes);
  return sizes.flatMap((size, index) => (size === least && size < Infinity ? index : []));
}
