/** One cause is one finding. The memory and `ignore` go on knowing each place by its own id. */

import { hash } from 'node:crypto';
import type { Defect } from '../../audits/defect.ts';
import { type Finding, severities } from '../../core/result.ts';
import { count } from '../../core/text/wording.ts';

/** For each defect's id, the ids of all that it has a cause in common with. The first is that of the merged finding. */
export function sharedIds(defects: [id: string, defect: Defect][]): Map<string, string[]> {
  const groups = new Map<string, Set<string>>();
  const keysOf = (id: string, { rule, sharedWith = [] }: Defect) => [
    id,
    ...sharedWith.map((key) => `${rule}-${hash('sha256', `${rule} shared ${key}`).slice(0, 8)}`),
  ];
  for (const [id, defect] of defects) {
    const joined = new Set(keysOf(id, defect).flatMap((key) => [key, ...(groups.get(key) ?? [])]));
    for (const key of joined) groups.set(key, joined);
  }
  const own = new Set(defects.map(([id]) => id));
  return new Map([...own].map((id) => [id, [...(groups.get(id) ?? [])].filter((key) => !own.has(key)).sort()]));
}

/** What is new is never folded into what was known, nor what fails the run into what does not. */
export function merged<Told extends Finding & { reason?: string }>(findings: Told[]): Told[] {
  const keyOf = ({ id, group, delta, failsRun, checked, reason }: Told) =>
    JSON.stringify([group ?? id, delta, failsRun, checked, reason]);
  const taken = new Set<string>();
  return [...Map.groupBy(findings, keyOf).values()].flatMap((parts) => {
    const [lead, ...others] = parts.toSorted((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
    if (!lead?.group || others.length === 0) return parts;
    const id = taken.has(lead.group) ? lead.id : lead.group;
    taken.add(id);
    return {
      ...lead,
      id,
      message: `${lead.message} (and ${count(others.length, 'other')} of the same cause)`,
      routes: [...new Set([lead, ...others].flatMap(({ routes }) => routes))],
      scenarios: [
        ...new Map(parts.flatMap(({ scenarios }) => scenarios).map((one) => [`${one.spec} ${one.id}`, one])).values(),
      ],
      outlines: parts.flatMap(({ outlines }) => outlines),
      ageDays: lead.ageDays === null ? null : Math.max(...parts.map(({ ageDays }) => ageDays ?? 0)),
      parts: [lead, ...others].map((part) => ({ ...part, outlines: [] })),
    };
  });
}

/** Each place on its own again. */
export function unmerged<Told extends Finding>(findings: Told[]): Told[] {
  return findings.flatMap((finding) => (finding.parts as Told[] | undefined) ?? finding);
}
