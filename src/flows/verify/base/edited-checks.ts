/** The scenarios of the base that a change has edited, or whose journeys, variables, fixtures or tests it has. */

import path from 'node:path';
import type { Config } from '../../../config/load.ts';
import { matchesPath } from '../../../spec/change/contract.ts';
import { type Candidate, heirsOf, type Side } from '../../../spec/change/weakening.ts';
import { stepLine } from '../../../spec/reproduction.ts';
import type { Scenario } from '../../../spec/scenarios.ts';
import { stepsOf } from '../../../spec/spec.ts';
import { traitsOf } from '../../../steps/forms.ts';
import type { Step } from '../../../steps/step.ts';
import { references, textsIn } from '../../../steps/template.ts';
import { acceptanceFiles, testSupportAmong } from '../../contract/acceptance-files.ts';
import type { Base, Lineage } from './base.ts';

export interface EditedCheck {
  before: Side;
  old: Scenario;
  heir: Candidate;
  /** The files that it stands on and that the change edits, relative to the config. */
  editedFiles: string[];
}

/** Those that reading alone finds weaker are left out, as they need approval in any case. */
export function editedChecks(base: Base, head: Config, lineages: Lineage[]): EditedCheck[] {
  const config = base.config ?? head;
  const edited = base.tree
    .editedSince(base.commit)
    .filter((name) => !config.contract.unlock.some((glob) => matchesPath(name, glob)));
  let support: string[] | undefined;
  const isSupport = (name: string) => {
    support ??= testSupportAmong(edited, base.tree, base.commit);
    return support.includes(name);
  };
  const changedVariables = Object.keys(config.vars).filter((name) => config.vars[name] !== head.vars[name]);
  const print = (side: Side, scenario: Scenario) =>
    JSON.stringify([scenario.setup, scenario.main, scenario.cleanup].map((steps) => linesOf(side, steps)));

  return lineages.flatMap(({ before, now, others }) =>
    before.spec.scenarios.flatMap((old): EditedCheck[] => {
      const steps = before.expand(stepsOf(old));
      const isRunnable = !before.spec.draft && !old.skip && steps.every(({ instruction }) => instruction);
      const heirs = isRunnable ? heirsOf(before, old, now, others) : [];
      const twin = heirs.find(({ side, scenario }) => print(side, scenario) === print(before, old));
      const heir = twin ?? heirs[0];
      if (!heir) return [];
      const templates = stepsOf(old)
        .concat(steps)
        .flatMap(({ instruction }) => [
          ...textsIn(instruction).map(({ template }) => template),
          (instruction?.kind === 'run' && config.commands[instruction.name.template]) || '',
        ]);
      const used = [...templates, ...Object.values(config.vars).map(String)]
        .flatMap(references)
        .map(({ name }) => name);
      const runsCommand = steps.some(({ instruction }) => traitsOf(instruction).gives.includes('command'));
      const { named } = acceptanceFiles(config, { ...before.spec, scenarios: [old] }, base.journeys, edited);
      const isUploaded = (name: string) =>
        uploadsOf(steps).some((file) =>
          file.includes('${') ? isFixture(config, name) : path.basename(file) === path.basename(name),
        );
      const editedFiles = edited.filter(
        (name) => isUploaded(name) || named.includes(name) || (runsCommand && isSupport(name)),
      );
      const isEdited = !twin || editedFiles.length > 0 || changedVariables.some((name) => used.includes(name));
      return isEdited ? [{ before, old, heir, editedFiles }] : [];
    }),
  );
}

/** A `Follow` stays beside its journey's steps, since its parameters are a part of them. */
function linesOf(side: Side, steps: Step[]): string[] {
  return [...steps, ...side.expand(steps)].map((step) => `${stepLine(step)} ${step.block ?? ''}`);
}

function uploadsOf(steps: Step[]): string[] {
  return steps.flatMap(({ instruction }) => {
    if (instruction?.kind === 'upload') return instruction.value.template;
    const clauses = instruction && 'clauses' in instruction ? instruction.clauses : [];
    return clauses.filter(({ kind }) => kind === 'file').map(({ value }) => value.template);
  });
}

const isFixture = ({ fixtures }: Config, name: string) => !path.relative(fixtures, name).startsWith('..');
