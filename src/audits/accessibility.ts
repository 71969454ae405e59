import type { Device } from '../core/device.ts';
import type { Violation } from '../core/page.ts';
import { count } from '../core/wording.ts';
import { type Defect, grouped, inRegion, placeOf } from './defect.ts';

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
