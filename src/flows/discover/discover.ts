/** Walks the journeys, explores inside them, and keeps only what replays. */

import { hash } from 'node:crypto';
import path from 'node:path';
import { refuseOutage } from '../../app/outage.ts';
import type { Candidate, Discovery, Walked } from '../../core/discovery.ts';
import { BlockedError, InputError, type Problem } from '../../core/errors.ts';
import { exitCode } from '../../core/exit-code.ts';
import type { ScenarioRecord } from '../../core/record.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import { readTextFile } from '../../core/text/text-file.ts';
import { listOf } from '../../core/text/wording.ts';
import { checkDestination } from '../../evidence/proof-folder.ts';
import { Source } from '../../git/source.ts';
import { ModelError } from '../../model/failure.ts';
import { picturesOf } from '../../run/evidence/settings.ts';
import { trial } from '../../run/trial.ts';
import type { Journey, Journeys } from '../../spec/journey.ts';
import { lintSteps } from '../../spec/lint/lint.ts';
import { stepLine } from '../../spec/reproduction.ts';
import { stepsOf } from '../../spec/spec.ts';
import { stepFrom, type Variation, variationsOf } from '../../spec/variations.ts';
import type { Step } from '../../steps/step.ts';
import { Planning, type PlanningOptions } from '../plan/planning.ts';
import { type OpenRun, type RunOptions, withRun } from '../shared/open-run.ts';
import { writeEvidence } from '../shared/proof.ts';
import { type Suspect, type Walk, walk } from './exploration.ts';
import { cutDown, replays, scenarioOf, showsIt } from './replay.ts';

export const defaultOut = '.proofgate/discovery';

export interface DiscoverOptions extends Omit<RunOptions, 'specFiles'>, PlanningOptions {
  /** Names or files. With none, every journey. */
  journeys: string[];
  seed?: string;
  out?: string;
}

export function discover(
  options: DiscoverOptions,
): Promise<Discovery & { proof: { folder: string; files: string[] } }> {
  const startedAt = new Date();
  const out = path.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, model } = open;
    checkDestination(out);
    const search = new Search(open, options);
    for (const journey of chosen(run.journeys, options.journeys))
      if (!run.signal.aborted) await search.through(journey);
    await open.stop();
    const { seed, candidates, walks, unconfirmed, problems, scenarios } = search;
    const spec = {
      path: 'discovery',
      title: 'Discovery',
      draft: false,
      folder: 'candidates',
      budgets: {},
      requirements: [],
      scenarios,
    };
    const nothing = 'Discovery found no candidate, so there is nothing to show.';
    const proof = writeEvidence(open, startedAt, out, scenarios.length ? spec : nothing);
    return {
      format: 1,
      ...run.redactor.data({ seed, candidates, walks, unconfirmed, problems }),
      usage: model.usage,
      proof,
    };
  });
}

/** A walk that could not be made is not one that found nothing. */
export function exitCodeOfDiscovery({ walks }: Discovery): number {
  if (walks.length === 0) return exitCode.badInput;
  const outcomes = walks.map(({ outcome }) => outcome);
  const isBlocked =
    outcomes.includes('environment-problem') || outcomes.every((one) => one === 'not-executed' || one === 'stopped');
  return isBlocked ? exitCode.blocked : exitCode.ok;
}

function chosen(journeys: Journeys, names: string[]): (Journey | InputError)[] {
  const found = names.map((name) => {
    const journey = journeys.get(name) ?? journeys.get(path.basename(name, '.md'));
    if (journey) return journey;
    throw InputError.at(
      {},
      `There is no journey "${name}".${didYouMean(name, journeys.keys()) || ` There is ${listOf([...journeys.keys()]) || 'none'}.`}`,
    );
  });
  if (journeys.size === 0)
    throw InputError.at({}, 'There is no journey to walk. Write one in qa/journeys, or set "journeys" in the config.');
  return [...new Set(names.length ? found : journeys.values())];
}

class Search {
  readonly seed: string;
  readonly candidates: Candidate[] = [];
  readonly scenarios: ScenarioRecord[] = [];
  readonly walks: Walked[] = [];
  readonly unconfirmed: string[] = [];
  readonly problems: Problem[] = [];
  readonly #open: OpenRun;
  readonly #planning: Planning;
  readonly #source: Source;
  /** Symptoms that have been dealt with. */
  readonly #known = new Set<string>();

  constructor(open: OpenRun, options: DiscoverOptions) {
    this.#open = open;
    this.#planning = new Planning(open, [], options);
    this.#source = new Source(open.run.config.root);
    this.seed = options.seed ?? open.run.config.discovery.seed;
  }

  async through(journey: Journey | InputError): Promise<void> {
    const { run, project, build } = this.#open;
    const errors =
      journey instanceof InputError
        ? journey.problems
        : lintSteps(journey.steps, project).filter(({ severity }) => severity === 'error');
    this.#report(errors);
    if (journey instanceof InputError || errors.length) return;
    const home: Walked = { journey: journey.name, region: null, outcome: 'not-executed', variations: 0 };
    this.walks.push(home);
    try {
      const steps = await this.#compiled(journey);
      const prose = steps.find((step) => !step.instruction);
      if (prose && !prose.instruction) {
        home.reason = prose.unplanned;
        return this.#report([
          {
            file: prose.file,
            line: prose.line,
            severity: 'warning',
            message: `The journey was not walked. ${prose.unplanned ?? 'This is prose.'}`,
          },
        ]);
      }
      await build.stopShared();
      const asWritten = (own: Step[]): Variation => ({
        name: 'the journey as written',
        family: '',
        isValid: true,
        steps: own,
      });
      const plain = await this.#try(journey, asWritten(steps));
      Object.assign(home, { outcome: plain.outcome, reason: plain.reason });
      for (const region of Object.keys(run.config.regions)) {
        const arrival = stepFrom(steps[0] as Step, {
          kind: 'use-region',
          value: { template: region, style: 'quoted' },
        });
        await build.stopShared();
        const { outcome, reason } = await this.#try(
          journey,
          { ...asWritten([arrival, ...steps]), name: `the region ${region}` },
          plain,
        );
        this.walks.push({ journey: journey.name, region, outcome, reason, variations: 0 });
      }
      if (plain.outcome !== 'walked') return;
      const variations = variationsOf(steps, journey.rules, this.seed, run.config.discovery.variations);
      for (const variation of [...variations, ...(await this.#proposed(journey, steps, variations, plain))]) {
        // A journey that enters the same value each time may find it taken.
        if (
          !steps.some(({ text }) => /\$\{(unique|email)\}/.test(text)) &&
          [...plain.traces.values()].some(({ rows }) => rows.some(({ column }) => column))
        )
          await build.stopShared();
        const { outcome } = await this.#try(journey, variation, plain);
        if (outcome !== 'environment-problem') home.variations++;
      }
    } catch (error) {
      if (run.signal.aborted) return;
      if (!(error instanceof BlockedError)) throw error;
      Object.assign(home, { outcome: 'environment-problem', reason: error.message });
    }
  }

  #report(problems: Problem[]): void {
    this.problems.push(...problems);
    for (const problem of problems) this.#open.run.onProgress({ type: 'problem', problem });
  }

  async #compiled({ name, file, steps }: Journey): Promise<Step[]> {
    const scenario = scenarioOf('journey', name, steps);
    const about = {
      path: file,
      title: name,
      draft: false,
      budgets: {},
      requirements: [],
      introduction: '',
      leftOut: [],
      problems: [],
    };
    const spec = { ...about, scenarios: [scenario], text: readTextFile(path.resolve(file), 'journey') };
    return stepsOf((await this.#planning.stepsFor(spec, scenario)).scenario);
  }

  async #proposed(journey: Journey, steps: Step[], tried: Variation[], { pages }: Walk): Promise<Variation[]> {
    const { model, run } = this.#open;
    if (!model.hasKey || run.config.discovery['model-variations'] === 0) return [];
    const { proposeVariations } = await import('../../agent/variation-proposer.ts');
    return proposeVariations(this.#open, journey, steps, tried, pages).catch((error) => {
      if (!(error instanceof ModelError)) throw error;
      this.#report([
        { file: journey.file, severity: 'warning', message: `The model added no variations. ${error.message}` },
      ]);
      return [];
    });
  }

  async #try(journey: Journey, variation: Variation, plain?: Walk): Promise<Walk> {
    const { run, build } = this.#open;
    run.onProgress({ type: 'stage', text: `${journey.name}: ${variation.name}` });
    const environment = await build.shared();
    const position = environment.log.position;
    const walked = await walk(this.#open, this.#source, variation, plain);
    // A variation is often refused, and the journey as written never should be.
    if (walked.outcome === 'failed' || (walked.outcome === 'stopped' && (!plain || environment.ending)))
      await refuseOutage(environment, position);
    for (const suspect of walked.suspects) {
      const { kind, where } = suspect.symptom;
      // What fails on the journey itself is no news in a variation. Two inputs that break one request are two defects.
      const [general, cause] = [
        `${kind} ${where}`,
        `${kind} ${where} ${kind === 'server-error' ? variation.family : ''}`.trim(),
      ];
      if (this.#known.has(general) || this.#known.has(cause)) continue;
      const isConfirmed = await this.#confirm(journey, suspect, cause);
      // What the replays left behind must not be taken for the next variation's doing.
      await build.stopShared();
      if (!isConfirmed) this.unconfirmed.push(`${suspect.symptom.title} (${journey.name}, ${variation.name})`);
      else this.#known.add(cause);
      // One fault often shows in several ways.
      if (isConfirmed && plain) break;
    }
    return walked;
  }

  async #confirm(journey: Journey, suspect: Suspect, cause: string): Promise<boolean> {
    const { run, build } = this.#open;
    const { symptom, variation } = suspect;
    run.onProgress({ type: 'stage', text: `Replaying: ${symptom.title}` });
    if (!(await replays(this.#open, suspect, suspect.steps))) return false;
    const steps = await cutDown(this.#open, suspect);

    const fingerprint = hash('sha256', cause).slice(0, 16);
    const scenario = scenarioOf(`C-${this.candidates.length + 1}`, symptom.title, steps);
    const evidence = { ...picturesOf(run.config), folder: 'candidates' };
    const attempt = await trial(scenario, { build, spec: journey.file, fresh: true, evidence });
    const failed = attempt.steps[steps.length - 1];
    if (!failed || !showsIt(suspect, steps, attempt)) return false;

    const instructions = steps.flatMap(({ instruction }) => instruction ?? []);
    const region = instructions.flatMap((one) => (one.kind === 'use-region' ? one.value.template : []))[0] ?? null;
    const device = instructions.findLast((one) => one.kind === 'use-device')?.device ?? 'desktop';
    const circumstance = region
      ? ` in the region ${region}`
      : variation.family
        ? `, with ${variation.name.replace(/ at: .*/, '')}`
        : '';
    const title = symptom.title + circumstance;
    this.scenarios.push({
      id: scenario.id,
      title,
      line: 1,
      covers: [],
      replay: `proofgate discover ${journey.file}`,
      selected: true,
      attempts: [attempt],
    });
    this.candidates.push({
      fingerprint,
      kind: symptom.kind,
      title,
      journey: journey.name,
      variation: variation.name,
      region,
      device,
      steps: steps.map(stepLine),
      expected: failed.expected,
      actual: failed.actual,
    });
    return true;
  }
}
