import type Axe from 'axe-core';
import type { Device } from '../core/device.ts';
import type { PageElement } from '../core/page.ts';
import { asRead, count } from '../core/text/wording.ts';
import { pageElement } from '../page/description.ts';
import type { PageAudit } from './audit.ts';
import type { Defect } from './defect.ts';
import { componentOf, grouped, inRegion, placeOf } from './defect.ts';

export interface Violation {
  rule: string;
  impact: 'critical' | 'serious' | 'moderate' | 'minor';
  help: string;
  element: PageElement;
  /** axe's sentence about this element. */
  detail: string;
  contrast?: { ratio: number; needed: number; colours: string };
}

declare module '../core/page.ts' {
  interface PageRecord {
    violations?: Violation[];
  }
}

const maxListed = 40;

export const accessibilityAudit: PageAudit<Violation[], typeof runAxe> = {
  id: 'accessibility',
  field: 'violations',
  device: 'as-seen',
  inPage: runAxe,
  collect: async (page) => (await page.measureWithAxe(accessibilityAudit)).violations,
  judge: (violations, { url, device }) => accessibilityDefects(violations, url, device),
  describe: (violations, { device }) => {
    const line = ({ rule, element, contrast }: Violation) =>
      `${rule}: ${element.selector}${contrast ? `, contrast ${contrast.ratio}, ${contrast.colours}` : ''}`;
    return {
      facts: [`axe violations at ${device} width: ${violations.length}`, ...violations.slice(0, maxListed).map(line)],
    };
  },
};

const severities = { critical: 'critical', serious: 'major', moderate: 'minor', minor: 'trivial' } as const;

export function accessibilityDefects(violations: Violation[], url: string, device: Device): Defect[] {
  const causeOf = ({ rule, contrast, element }: Violation) => {
    const ofDocument = /^(html|head > meta)\b/.test(element.selector);
    return `${rule} ${contrast?.colours ?? (ofDocument ? 'document' : placeOf(element, url))}`;
  };
  return grouped(violations, causeOf).map(([cause, group]) => {
    const [{ rule, impact, help, detail, contrast, element }] = group;
    const where =
      group.length === 1
        ? element.name + inRegion(element)
        : `${count(group.length, 'element')}, such as ${element.name},`;
    const measured = contrast ? `contrast ${contrast.ratio}` : detail;
    const required = contrast ? `contrast ${contrast.needed}` : help;
    const verb = group.length === 1 ? ['has', 'breaks'] : ['have', 'break'];
    const message = contrast
      ? `${where} ${verb[0]} a contrast of ${contrast.ratio} (${contrast.colours}); ${contrast.needed} needed`
      : `${where} ${verb[1]} the rule ${rule}: ${help}`;
    const elements = group.map((violation) => violation.element);
    return {
      rule: 'accessibility',
      check: rule,
      cause,
      sharedWith: contrast
        ? [`colour ${colourAtFault(contrast.colours)}`]
        : elements.map((one) => `${rule} ${componentOf(one)}`),
      severity: severities[impact],
      message,
      measured,
      required,
      url,
      elements,
      device,
    };
  });
}

/** Of white text, it is the background that is too light. */
function colourAtFault(colours: string): string | undefined {
  const [text, background] = colours.split(' on ');
  return text === '#ffffff' ? background : text;
}

const wcagAandAA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** Runs in the page, once axe is there. */
async function runAxe(frames: boolean): Promise<{ violations: Violation[]; rules: number }> {
  const axe: typeof Axe = Reflect.get(window, 'axe');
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
        rule: id,
        impact: impact ?? 'moderate',
        help,
        element: node.element ? pageElement(node.element) : inFrame,
        detail: asRead(checks[0]?.message ?? help),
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
