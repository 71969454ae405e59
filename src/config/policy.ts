/** The settings that decide a verdict. A change is judged by those of its base, so that it cannot loosen its own gate. */
import { isDeepStrictEqual } from 'node:util';
import type { Config } from './load.ts';

const policyKeys = [
  'audits',
  'budgets',
  'ignore',
  'quarantine',
  'state',
  'external',
  'contract',
  'step-timeout',
  'quiet-period',
  'long-polls',
  'routes',
  'lighthouse',
] as const;

export function withPolicyOf(base: Config, head: Config): Config {
  const policy = Object.fromEntries(policyKeys.map((key) => [key, base[key]]));
  const coverage = base.coverage.required
    ? { ...head.coverage, required: true, exclude: base.coverage.exclude }
    : head.coverage;
  return { ...head, ...policy, coverage, compare: base.compare || head.compare };
}

const namesOfSuites = ({ suites }: Config) => suites.map(({ name }) => name);

/** What would be looser once the change is merged. Budgets and specs are compared elsewhere. */
export function loosenedSettings(base: Config, head: Config): string[] {
  const lacking = <T>(all: T[], others: T[]) =>
    all.filter((one) => !others.some((other) => isDeepStrictEqual(one, other)));
  const rules = ({ ignore }: Config) => ignore.map(({ reason: _, ...rule }) => rule);
  return [
    ...lacking(base.audits, head.audits).map((audit) => `turns off the audit ${audit}`),
    ...lacking(rules(head), rules(base)).map((rule) => `ignores ${Object.values(rule).join(' ')}`),
    ...lacking(head.external, base.external).map(({ name }) => `excuses failures for the service "${name}"`),
    ...lacking(base.contract['require-spec'], head.contract['require-spec']).map(
      (glob) => `no longer needs a spec for ${glob}`,
    ),
    ...lacking(head['long-polls'], base['long-polls']).map((path) => `no longer waits for ${path}`),
    ...(base.compare && !head.compare ? ['turns off the comparison with the base'] : []),
    ...(base.compare && head.compare && head.compare.budget < base.compare.budget
      ? ["shortens the comparison's budget"]
      : []),
    ...lacking(namesOfSuites(base), namesOfSuites(head)).map((name) => `no longer runs the suite "${name}"`),
    ...(base.coverage.required && !head.coverage.required
      ? ['no longer requires that changed lines are executed']
      : []),
    ...(base.coverage.required ? lacking(head.coverage.exclude, base.coverage.exclude) : []).map(
      (glob) => `no longer requires that ${glob} is executed`,
    ),
    ...(head.quarantine.days > base.quarantine.days ? ['lengthens quarantine'] : []),
    ...(head['quiet-period'] < base['quiet-period'] ? ['shortens the quiet period'] : []),
    ...(head.state.adopt && head.state.adopt !== base.state.adopt ? ['adopts an unsigned state'] : []),
  ];
}
