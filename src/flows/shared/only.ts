/** What `--only` selects. */

import path from 'node:path';
import { InputError } from '../../core/errors.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import { listOf } from '../../core/text/wording.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import type { Spec } from '../../spec/spec.ts';

export function selectionOf(
  all: Spec[],
  only: string[],
  suites: string[] = [],
): (spec: Spec, scenario: Scenario) => boolean {
  const specs = all.filter(({ draft }) => !draft);
  const chosen = new Set(only.flatMap((name) => (suites.includes(name) ? [] : scenariosNamed(name, specs, suites))));
  return (spec, scenario) => !spec.draft && (only.length === 0 || chosen.has(`${spec.path}#${scenario.id}`));
}

function scenariosNamed(name: string, specs: Spec[], suites: string[]): string[] {
  const namesIn = (some: Spec[], wanted?: string) =>
    some.flatMap((spec) => spec.scenarios.flatMap(({ id }) => (id === (wanted ?? id) ? `${spec.path}#${id}` : [])));
  const byId = namesIn(specs, name);
  if (byId.length > 0) return byId;
  const [, ending = name, id] = /^(.+)#([^#]+)$/.exec(name) ?? [];
  const found = namesIn(specsEndingIn(ending, specs), id);
  if (found.length > 0) return found;
  const ids = [...new Set(specs.flatMap(({ scenarios }) => scenarios.map((scenario) => scenario.id))), ...suites];
  const advice = didYouMean(name, [...ids, ...namesIn(specs)]) || ` There is ${listOf(ids) || 'none'}.`;
  throw InputError.at({}, `--only names "${name}", and no scenario has that id.${advice}`);
}

function specsEndingIn(ending: string, specs: Spec[]): Spec[] {
  const whole = specs.filter((spec) => path.resolve(spec.path) === path.resolve(ending));
  const found =
    whole.length > 0
      ? whole
      : specs.filter((spec) => path.resolve(spec.path).endsWith(path.sep + path.normalize(ending)));
  if (found.length < 2) return found;
  const paths = listOf(found.map((spec) => spec.path));
  throw InputError.at({}, `--only names "${ending}", which is the end of ${paths}. Give more of the path.`);
}
