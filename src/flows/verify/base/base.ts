/** The commit that a change starts from: its policy, and what the change takes away from it. */

import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig } from '../../../config/load.ts';
import { loosenedSettings, withPolicyOf } from '../../../config/policy.ts';
import { InputError } from '../../../core/errors.ts';
import type { Objection } from '../../../core/record.ts';
import { displayPath, readTextFile } from '../../../core/text/text-file.ts';
import { listOf } from '../../../core/text/wording.ts';
import { WorkTree } from '../../../git/work-tree.ts';
import { matchesPath, pathsOutOfBounds } from '../../../spec/change/contract.ts';
import { loosenedBudgets, type Side, weakenings } from '../../../spec/change/weakening.ts';
import type { Journeys } from '../../../spec/journey.ts';
import { expanded } from '../../../spec/journey.ts';
import { planFileOf } from '../../../spec/plan/plan-file.ts';
import { holdsScenarios, readSpec, type Spec, stepsOf } from '../../../spec/spec.ts';
import { references, textsIn } from '../../../steps/template.ts';
import { acceptanceFiles, contentOf } from '../../contract/acceptance-files.ts';
import { outOfBounds } from '../../contract/contract-files.ts';
import { configuredSpecNames, isOurs, loadJourneys } from '../../shared/spec-files.ts';

/** What the base has may be broken, and the change may be what mends it. */
function orElse<T>(work: () => T, otherwise: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return otherwise;
    throw error;
  }
}

export interface Lineage {
  before: Side;
  now: Side | undefined;
  others: Side[];
}

/** Paths are relative to the config, on either side. */
export class Base {
  readonly commit: string;
  /** Where the base is checked out. */
  readonly root: string;
  /** Absent if the change brings the first one. */
  readonly config: Config | undefined;
  readonly journeys: Journeys;
  readonly changed: string[];
  readonly remove: () => void;
  readonly tree: WorkTree;
  readonly #head: Config;

  constructor(head: Config, ref: string) {
    this.#head = head;
    this.tree = new WorkTree(head.root, 'A base');
    this.commit = this.tree.forkPoint(ref);
    this.changed = this.tree.changedSince(this.commit);
    ({ root: this.root, remove: this.remove } = this.tree.checkOut(this.commit));
    const file = path.join(this.root, path.basename(head.file));
    this.config = fs.existsSync(file) ? orElse(() => loadConfig(file), undefined) : undefined;
    this.journeys = orElse(() => loadJourneys(this.config ?? { ...head, root: this.root }), new Map());
  }

  get policy(): Config {
    return this.config ? withPolicyOf(this.config, this.#head) : this.#head;
  }

  /** As absolute paths at the head: the specs that either side's config runs, and those that the change touches. */
  specFiles(): { configured: string[]; changed: string[] } {
    const atHead = (names: string[]) =>
      names.map((name) => path.resolve(this.#head.root, name)).filter((file) => fs.existsSync(file));
    return {
      configured: atHead([this.config, this.#head].flatMap((config) => this.#configured(config))),
      changed: atHead(this.#changedSpecs(this.#head.root)),
    };
  }

  had(file: string): boolean {
    return contentOf(this.root, this.tree.nameOf(file)) !== undefined;
  }

  editedPlans(specFiles: string[]): string[] {
    return specFiles.map(planFileOf).filter((file) => this.changed.includes(this.tree.nameOf(file)));
  }

  /** The specs that the base has of those that run, or that the change touches. */
  specs(running: string[]): Spec[] {
    const names = [
      ...this.#configured(this.config),
      ...this.#changedSpecs(this.root),
      ...running.map((file) => this.tree.nameOf(file)),
    ];
    return [...new Set(names)].flatMap((name) => this.#read(this.root, name) ?? []);
  }

  /** Each spec of the base, with what it has become and the other specs that its scenarios may have moved to. */
  lineages(running: string[]): Lineage[] {
    const head = this.#head;
    const side =
      (journeys: Journeys) =>
      (spec: Spec): Side => ({ spec, expand: (steps) => expanded(steps, journeys) });
    const [before, now] = [side(this.journeys), side(orElse(() => loadJourneys(head), new Map()))];
    const [ranBefore, runsNow] = [this.#configured(this.config), this.#configured(head)];
    const moved = this.#changedSpecs(head.root).flatMap((name) => this.#read(head.root, name) ?? []);
    return this.specs(running).map((spec) => {
      const name = this.tree.nameOf(spec.path);
      const same = this.#read(head.root, name);
      // A file that the config does not name runs on this change, and never again.
      const lasts = (other: Spec) => !ranBefore.includes(name) || runsNow.includes(this.tree.nameOf(other.path));
      const others = moved.filter((other) => other.path !== spec.path && lasts(other));
      return { before: before(spec), now: same && now(same), others: others.map(now) };
    });
  }

  /** Each way in which the change can be read to ask less of the app. */
  weakenings(lineages: Lineage[]): string[] {
    const specs = lineages.map(({ before }) => before.spec);
    const lines = lineages.flatMap(({ before, now, others }) => weakenings(before, now, others));
    if (this.config)
      lines.push(...this.#loosenedConfig(this.config), ...specs.flatMap((spec) => this.#editedSupport(spec)));
    return [...new Set(lines)];
  }

  /** An approval is of these very files, and not of any change that reads the same in a list. */
  digest(lines: string[], files: string[]): string {
    const head = this.#head;
    const mentioned = this.changed.filter((name) => files.includes(name) || lines.some((line) => line.includes(name)));
    const contents = [path.basename(head.file), ...mentioned].map((name) => contentOf(head.root, name));
    return hash('sha256', JSON.stringify([lines, contents])).slice(0, 16);
  }

  /** `own` are the specs that the change itself brings or links. */
  objections(own: string[], hasInlineSpec: boolean): Objection[] {
    const head = this.#head;
    const live = own.filter((file) => this.#read(head.root, this.tree.nameOf(file))?.draft === false);
    const touched = this.changed.filter((name) =>
      this.policy.contract['require-spec'].some((glob) => matchesPath(name, glob)),
    );
    const unlinked = touched.length > 0 && live.length === 0 && !hasInlineSpec;
    const trespasses = live.flatMap((file) => {
      const names = outOfBounds(
        this.tree,
        this.tree.nameOf(file),
        pathsOutOfBounds(readTextFile(file, 'spec')),
        this.changed,
      );
      return names.length
        ? [`${displayPath(file)} puts these out of bounds, and the change touches them: ${listOf(names)}.`]
        : [];
    });
    const reasons = [
      ...(unlinked ? [`The change touches ${listOf(touched, 3)}, so it must add, edit or link a spec.`] : []),
      ...trespasses,
    ];
    return reasons.map((reason) => ({ verdict: 'fail', reason }));
  }

  #loosenedConfig(base: Config): string[] {
    const head = this.#head;
    const running = this.#configured(head);
    const dropped = this.#configured(base).filter(
      (name) => !running.includes(name) && contentOf(head.root, name) !== undefined,
    );
    return [
      ...loosenedSettings(base, head),
      ...loosenedBudgets(base.budgets, head.budgets).map((name) => `loosens the budget for ${name}`),
      ...(dropped.length ? [`no longer runs ${listOf(dropped)}`] : []),
    ].map((what) => `${head.file} ${what}.`);
  }

  /** What a spec stands on outside itself: its commands, their scripts, and the variables that it expects. */
  #editedSupport(spec: Spec): string[] {
    const [base = this.#head, head] = [this.config, this.#head];
    const { journeys } = this;
    const instructions = spec.scenarios
      .flatMap((scenario) => expanded(stepsOf(scenario), journeys))
      .flatMap((step) => step.instruction ?? []);
    const commands = instructions.flatMap((one) => (one.kind === 'run' ? [one.name.template] : []));
    const expected = instructions
      .filter(({ kind }) => kind === 'expect')
      .flatMap(textsIn)
      .flatMap(({ template }) => references(template));
    const files = this.changed.filter((name) => contentOf(this.root, name) !== undefined);
    const { named } = acceptanceFiles(base, spec, journeys, files);
    // Tests may be added to a file. Any other edit could take one away.
    const isEdited = (name: string) => {
      const [was, is] = [contentOf(this.root, name), contentOf(head.root, name)];
      return was !== is && !(was?.endsWith('\n') && /\.(test|spec)\.|_test\.|test_/.test(name) && is?.startsWith(was));
    };
    return [
      ...commands.filter((name) => base.commands[name] !== head.commands[name]).map((name) => `the command "${name}"`),
      ...expected
        .filter(({ name }) => name in base.vars && base.vars[name] !== head.vars[name])
        .map(({ source }) => `the variable ${source}`),
      ...named.filter((name) => isEdited(name) && !base.contract.unlock.some((glob) => matchesPath(name, glob))),
    ].map((what) => `${spec.path} relies on ${what}, which was changed.`);
  }

  #configured(config: Config | undefined): string[] {
    return config ? configuredSpecNames(config) : [];
  }

  #changedSpecs(root: string): string[] {
    return this.changed.filter((name) => {
      const text = /^(?!\.\.\/).*\.(md|feature)$/i.test(name) ? contentOf(root, name) : undefined;
      return text !== undefined && holdsScenarios(text) && !isOurs(path.join(root, name)) && !isAnotherApps(root, name);
    });
  }

  /** Under the name that it has at the head. */
  #read(root: string, name: string): Spec | undefined {
    const text = contentOf(root, name);
    return text === undefined ? undefined : readSpec(text, displayPath(path.resolve(this.#head.root, name)));
  }
}

function isAnotherApps(root: string, name: string): boolean {
  const folder = path.posix.dirname(name);
  return folder !== '.' && (fs.existsSync(path.join(root, folder, 'proofgate.yml')) || isAnotherApps(root, folder));
}
