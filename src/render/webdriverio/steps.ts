/** Each step as calls on the fixtures' `app`. */
import { InputError } from '../../core/errors.ts';
import type { Journeys } from '../../spec/journey.ts';
import { deviceObstacle } from '../../steps/on-device.ts';
import type { RunnableStep, Step, Subject, Target, Text } from '../../steps/step.ts';
import { templateParts } from '../../steps/template.ts';
import { clockOffset } from '../../steps/variables.ts';
import { block, call, joined, key, object, string, Unrenderable } from '../playwright/code.ts';
import { Refusal, titleOf } from '../playwright/steps.ts';

const maxDepth = 20;
const offScreen = 'it has only steps on the screen, and none on the backend';

function text({ template }: Text, wrap = (code: string) => code): string {
  const variable = (name: string) => {
    const offset = clockOffset(name);
    return offset === undefined ? `app.values.get(${string(name)})` : `new Date(Date.now() + ${offset}).toISOString()`;
  };
  return joined(
    templateParts(template).map((part) => (typeof part === 'string' ? part : { code: wrap(variable(part.name)) })),
  );
}

const pattern = (source: Text) => text(source, (code) => `inPattern(${code})`);

function target(given: Target): string {
  const { value, containing, ordinal, inside } = given;
  const by = given.by === 'role' ? given.role : given.by;
  return object([
    ['by', by === 'name' ? undefined : string(by)],
    ['name', value && text(value)],
    ['containing', containing && text(containing)],
    ['ordinal', ordinal === 'last' ? "'last'" : ordinal?.toString()],
    ['inside', inside && target(inside)],
  ]);
}

function measured(subject: Subject): [measure: string, target: string] {
  if (!('target' in subject)) throw new Unrenderable(offScreen);
  return [string(subject.kind), target(subject.target)];
}

function action({ instruction, within, throughout }: RunnableStep): string {
  const obstacle = deviceObstacle(instruction);
  if (obstacle) throw new Unrenderable(`it is not executed on a native app, as ${obstacle}`);
  const timing = object([
    ['within', within?.toString()],
    ['throughout', throughout?.toString()],
  ]);
  switch (instruction.kind) {
    case 'open':
      return 'app.open()';
    case 'go-back':
      return 'app.back()';
    case 'screenshot':
      return 'app.screenshot()';
    case 'click':
      return call('app.tap', target(instruction.target), timing);
    case 'long-press':
      return call('app.longPress', target(instruction.target), timing);
    case 'fill':
      return call('app.fill', target(instruction.target), text(instruction.value), timing);
    case 'state':
      return call('app.expectState', target(instruction.target), string(instruction.state), timing);
    case 'tap-targets':
      return call(
        'app.expectTapTargets',
        String(instruction.pixels),
        instruction.target && target(instruction.target),
        timing,
      );
    case 'expect': {
      const { operator, value } = instruction.comparison;
      const operand = value ? [operator === 'matches' ? pattern(value) : text(value)] : [];
      return call(
        'app.expect',
        ...measured(instruction.subject),
        `[${[string(operator), ...operand].join(', ')}]`,
        timing,
      );
    }
    case 'save': {
      const read = call(
        'app.read',
        ...measured(instruction.subject),
        instruction.pattern && pattern(instruction.pattern),
        timing,
      );
      return call('app.values.set', string(instruction.variable), `await ${read}`);
    }
    case 'set':
      return call('app.values.set', string(instruction.variable), text(instruction.value));
    default:
      throw new Unrenderable(instruction.kind === 'manual' ? 'a person must check it' : offScreen);
  }
}

/** A journey's steps are written out inside its `Follow`. Throws a Refusal. */
export function statements(step: Step, journeys: Journeys, depth = 0): string[] {
  try {
    if (!step.instruction) throw new Unrenderable('it is prose, and not a step');
    const { instruction } = step;
    if (instruction.kind !== 'follow')
      return [`${instruction.kind === 'set' || instruction.kind === 'save' ? '' : 'await '}${action(step)};`];
    const journey = journeys.get(instruction.journey.template);
    if (!journey || journey instanceof InputError)
      throw new Unrenderable('there is no such journey, or it cannot be read');
    if (depth === maxDepth) throw new Unrenderable('the journey follows itself');
    const inner = journey.steps.flatMap((own) => statements(own, journeys, depth + 1));
    const parameters = object((instruction.parameters ?? []).map(({ name, value }) => [key(name), text(value)]));
    return parameters === '{}' ? inner : block(`await app.values.with(${parameters}, async () => {`, inner, '});');
  } catch (error) {
    if (!(error instanceof Unrenderable)) throw error;
    throw new Refusal(`The step "${titleOf(step)}" cannot be written as a WebdriverIO test: ${error.message}.`);
  }
}
