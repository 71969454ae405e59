/** The inputs that go to a start of their own: writes as other people, and unusual values. */

import type { InputRun } from '../../core/comparison.ts';
import { marks } from '../../core/discovery.ts';
import { isWriting } from '../../judge/changes/difference.ts';
import { changesSession, usesUp } from '../../run/compare/impostors.ts';
import type { Input } from '../../run/compare/input.ts';
import type { Person } from '../../run/compare/people.ts';
import {
  type Field,
  type OddValue,
  oddValuesFor,
  ofTestInbox,
  stepFrom,
  stepLike,
  submits,
  variableFields,
} from '../../spec/variations.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { asNewActor, upTo } from './inputs.ts';

const mostPeople = 5;
const mostPagesShowing = 2;

/** What the base did with an input decides what is worth trying next. */
export interface Observed {
  input: Input;
  run: InputRun;
}

/** First each person signs in. Then each write that one of them makes is tried by the others. */
export function intrusions(observed: Observed[], people: Person[]): Input[] {
  const ofKind = (person: Person) => people.filter(({ kind }) => kind === person.kind).indexOf(person);
  const signIns = people
    .filter((person) => ofKind(person) < 2)
    .toSorted((a, b) => Number(a.kind.startsWith('visitor')) - Number(b.kind.startsWith('visitor')))
    .slice(0, mostPeople)
    .flatMap(({ name, since }): Input[] => {
      const input = observed.find((one) => one.input.key === since?.input)?.input;
      const about = {
        key: `signing in as ${name}`,
        purpose: 'prepare',
        seed: `signing in as ${name}`,
        cleanup: [],
      } satisfies Partial<Input>;
      return input && since ? [{ ...upTo(input, since.afterSteps), ...about }] : [];
    });
  const tried = new Set<string>();
  const writers = observed.flatMap(({ input, run }): Input[] => {
    // A write that was refused to its owner is left alone, or another's would use up what a later step needs.
    const firsts = run.moments.flatMap(({ calls, afterSteps }) =>
      calls
        .filter((call) => isWriting(call) && call.status < 400 && !changesSession(call.name))
        .flatMap(({ name, sender }) => people.filter((one) => one.name === sender).map(({ kind }) => `${kind} ${name}`))
        .filter((write) => !tried.has(write) && tried.add(write))
        .map((write) => ({ write, afterSteps })),
    );
    const intrusion = (own: typeof firsts, isReversed: boolean): Input[] => {
      const key = `${input.key}, its writes as others${isReversed ? ' in the other order' : ''}`;
      const about = { key, seed: key, intrusion: { writes: own.map(({ write }) => write), isReversed } };
      const last = own.at(-1);
      return last ? [{ ...upTo(input, last.afterSteps), ...about, purpose: 'intrude', cleanup: [] }] : [];
    };
    // Once someone who may has deleted a thing, those after them find nothing to try.
    const deletes = signIns.length > 2 ? firsts.filter(({ write }) => usesUp(write)) : [];
    return [...intrusion(firsts, false), ...intrusion(deletes, true)];
  });
  return writers.length > 0 ? [...signIns, ...writers] : [];
}

/** Two spellings of one of these are one thing. */
const isIdentifying = ({ name, value }: Field) =>
  /mail|user|login|slug|code|tag|handle|^name$/i.test(name) || value.includes('@');

/** A browser takes twenty times as long as a request, so it gets only what a page can get wrong. */
function isWorthTrying({ name, family }: OddValue, field: Field, way: 'request' | 'page' | 'page too'): boolean {
  if (name === 'right-to-left text' || ((family === 'case' || family === 'padded') && !isIdentifying(field)))
    return false;
  if (way === 'page too') return /markup|empty|zero|negative|past/.test(family);
  return way === 'request' || !/unicode|padded/.test(family);
}

/** Once for each field of each request that the base took. */
export function variations(observed: Observed[], rules: string): Input[] {
  const places = observed.flatMap((one) => placesIn(one, rules));
  const nameOf = ({ request, field }: Place) => `${request} ${field.name.toLowerCase()}`;
  const isSent = (place: Place) => place.index === place.submitAt;
  return [...Map.groupBy(places, (place) => `${nameOf(place)} ${isSent(place)}`).values()].flatMap(([place]) => {
    if (!place) return [];
    const isAlsoSent = places.some((other) => isSent(other) && nameOf(other) === nameOf(place));
    const way = isSent(place) ? 'request' : isAlsoSent ? 'page too' : 'page';
    return oddValuesFor(place.field).flatMap((odd) =>
      isWorthTrying(odd, place.field, way) ? (varied(place, odd) ?? []) : [],
    );
  });
}

function placesIn({ input, run }: Observed, rules: string): Place[] {
  return input.steps.flatMap((step, index) => {
    const submitAt = input.steps.findIndex((later, at) => at >= index && submits(later, input.steps));
    const moment = run.moments.find(({ key }) => key === String(submitAt));
    const request = moment?.calls.find(isWriting) ?? moment?.calls.find(({ type }) => type !== 'asset');
    const wasRefused = request && isWriting(request) && (request.status >= 400 || moment?.writes?.length === 0);
    if (!request || wasRefused || /log[_-]?in|sign[_-]?in|session/i.test(request.name)) return [];
    return variableFields(step, rules).map((field) => ({ input, run, index, submitAt, field, request: request.name }));
  });
}

interface Place extends Observed {
  request: string;
  /** Of the step that enters the value, and of the one that sends it. */
  index: number;
  submitAt: number;
  field: Field;
}

function varied({ input, run, index, submitAt, field }: Place, odd: OddValue): Input | undefined {
  const value = ofTestInbox(field.value);
  const build = (steps: Step[]) => {
    const entering = (text: string) => {
      const step = steps[index] as Step;
      const own =
        variableFields(step, '').find(({ name }) => name === field.name) ?? variableFields(step, '')[0] ?? field;
      return steps.slice(0, submitAt + 1).with(index, stepFrom(step, own.with(text)));
    };
    const last = entering(odd.vary(value));
    // Capitals and spaces matter where the plain value is there already.
    const plain =
      odd.family === 'case' ? entering(marks.start.toLowerCase() + value) : odd.family === 'padded' && entering(value);
    const own = plain ? [...plain, ...again(last, index)] : last;
    return { own, all: [...own, ...(odd.family === 'markup' ? showing(steps.slice(submitAt + 1), run, own) : [])] };
  };
  const [head, base] = [build(input.steps), build(input.baseSteps ?? input.steps)];
  if (!head.all.every(({ instruction }) => instruction)) return undefined;
  const title = `${input.title}: ${odd.name} in "${field.name}"`;
  const key = `${input.key}, step ${index + 1}, ${odd.name} in "${field.name}"`;
  const about = { key, title, seed: key, scenario: input.scenario, family: odd.family };
  const isExpecting = (_: Step, at: number) => at >= index && isExpectation(head.all[at]?.instruction);
  const kept = (steps: Step[]) => steps.filter((step, at) => !isExpecting(step, at));
  return {
    ...about,
    purpose: 'vary',
    steps: kept(head.all),
    baseSteps: kept(base.all),
    looksFrom: kept(head.own).length - 1,
    cleanup: [],
  };
}

/** The steps that enter and send a value once more. Someone who has just signed up would be shown no such form. */
function again(steps: Step[], index: number): Step[] {
  if (steps[index]?.instruction?.kind === 'send') return steps.slice(index);
  const isFirstForm = !steps.slice(0, index).some((step) => submits(step, steps));
  if (isFirstForm) return [asNewActor(steps[index] as Step), ...steps];
  return steps.slice(
    Math.max(
      0,
      steps.slice(0, index).findLastIndex(({ instruction }) => instruction?.kind === 'open'),
    ),
  );
}

/** The pages that may show what was entered: those that the input goes on to, and those that it came by. */
function showing(rest: Step[], { moments }: InputRun, before: Step[]): Step[] {
  const [first] = before;
  const opens = (step: Step) => step.instruction?.kind === 'open';
  const isFree = (step: Step) =>
    traitsOf(step.instruction).navigates === 'always' || /^(save|set|act-as)$/.test(step.instruction?.kind ?? '');
  const later = rest.slice(0, rest.findLastIndex(opens) + 1).filter(isFree);
  const views = moments.flatMap((moment) => moment.views).filter(({ route }) => /^\/[^:]*$/.test(route));
  const routes = views.map(({ route }) => route);
  // A page that showed the usual value will show this one.
  const likeliest = views
    .filter(({ texts }) => texts.some(({ text }) => text.includes('${')))
    .map(({ route }) => route);
  const pages = [...new Set([...likeliest, '/', ...routes])].slice(0, mostPagesShowing);
  return first && routes.length > 0 ? [...pages.map((route) => stepLike(first, `Open ${route}`)), ...later] : later;
}
