import type Axe from 'axe-core';
import type { Violation } from '../core/page.ts';
import { pageElement } from './description.ts';
import { squash } from './text.ts';

const wcagAandAA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function violations(
  axe: typeof Axe,
  frames: boolean,
): Promise<{ violations: Violation[]; rules: number }> {
  const results = await axe.run(document, {
    runOnly: wcagAandAA,
    resultTypes: ['violations'],
    elementRef: true,
    iframes: frames,
    // Preloading fetches the page's stylesheets again, which a strict CSP reports as an error of the page's.
    preload: false,
    // axe has it off unless asked by tag, and tap targets have their own, stricter check.
    rules: { 'target-size': { enabled: false } },
  });
  const found = results.violations.flatMap(({ id, impact, help, nodes }) =>
    nodes.slice(0, 200).map((node): Violation => {
      const checks = [...node.any, ...node.all, ...node.none];
      const data = checks.find((check) => check.id === 'color-contrast')?.data;
      const inFrame = {
        name: String(node.target.at(-1)),
        selector: String(node.target.at(-1)),
        region: 'a frame',
        box: { x: 0, y: 0, width: 0, height: 0 },
      };
      return {
        ...{ rule: id, impact: impact ?? 'moderate', help },
        element: node.element ? pageElement(node.element) : inFrame,
        detail: squash(checks[0]?.message ?? help),
        contrast: data?.contrastRatio && {
          ratio: data.contrastRatio,
          needed: Number.parseFloat(data.expectedContrastRatio),
          colours: `${data.fgColor} on ${data.bgColor}`,
        },
      };
    }),
  );
  return { violations: found, rules: results.passes.length + results.violations.length };
}
