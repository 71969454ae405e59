import type { Problem } from '../../core/errors.ts';
import { count } from '../../core/text/wording.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Scenario } from '../scenarios.ts';
import type { Spec } from '../spec.ts';

const unobservable =
  /\b(?:(?:works?|working|behaves?|functions?) (?:fine|well|correctly|properly|as expected|as intended)|looks? (?:polished|good|nice|right|fine|great|professional|clean|modern)|user-friendly|intuitive(?:ly)?|easy to use|seamless(?:ly)?)\b/i;
const unmeasured =
  /(?<![\w-])(?:fast|quick(?:ly)?|snappy|performant|promptly|in a timely manner|reasonable time)(?![\w-])/i;

/** Names what cannot turn red, and so proves little when it is green. */
export function advise(spec: Spec): Problem[] {
  const problems: Problem[] = [];
  const say = (line: number, message: string) => {
    problems.push({ file: spec.path, line, severity: 'warning', advice: true, message });
  };
  for (const scenario of spec.scenarios) {
    const weakness = weaknessOf(scenario);
    if (weakness) say(scenario.line, `${scenario.id} ${weakness}`);
  }
  // A derived scenario repeats its criterion.
  const prose = spec.scenarios.flatMap(({ main, derived }) =>
    derived ? [] : main.filter((step) => !step.instruction),
  );
  for (const { text, line } of [...spec.requirements, ...prose]) {
    // Words in quotes are the app's own.
    const words = text.replace(/"[^"]*"|“[^“”]*”|`[^`]*`/g, '""');
    const vague = unobservable.exec(words)?.[0];
    const slow = /(?<![\w-])\d/.test(words) ? undefined : unmeasured.exec(words)?.[0];
    if (vague) say(line, `"${vague}" cannot fail a check. Say what a person would see.`);
    else if (slow) say(line, `"${slow}" cannot fail a check. Give a number, such as "under 500ms".`);
  }
  return problems;
}

function weaknessOf({ main, covers, line }: Scenario): string | undefined {
  // What prose will check is not known until it is compiled.
  if (main.some(({ instruction }) => !instruction)) return undefined;
  const expectations = main.filter(({ instruction }) => isExpectation(instruction));
  if (expectations.length === 0) return 'has no expectation, so it can prove nothing. Add an Expect step.';
  if (expectations.every(({ instruction }) => traitsOf(instruction).absence)) {
    return 'expects only that things are absent, which a blank page also satisfies. Expect something that must be there.';
  }
  const checks = main.filter(({ instruction }) => isExpectation(instruction) || instruction?.kind === 'manual').length;
  const claimed = covers.filter((cover) => cover.line !== line).length;
  if (claimed <= checks) return undefined;
  return `covers ${count(claimed, 'requirement')} with ${count(checks, 'check')}. Add an expectation for each, or cover fewer.`;
}
