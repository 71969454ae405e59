/** Which steps mean something on a native app. */
import { formOf, sourceOf } from './forms.ts';
import type { Instruction, Target } from './step.ts';

export const deviceActions: ReadonlySet<Instruction['kind']> = new Set([
  'open',
  'click',
  'long-press',
  'fill',
  'go-back',
  'screenshot',
]);

const measures = ['text', 'value', 'count', 'height', 'width'];
const states = ['visible', 'hidden', 'enabled', 'disabled'];
const needsBrowser = 'it needs a browser, or is not among the steps that a device can do';

/** Whether it acts on the interface or reads it. */
export function usesScreen(instruction: Instruction): boolean {
  const { kind } = instruction;
  if (kind === 'download-path') return false;
  return kind === 'open-email' || formOf(instruction)?.group === 'Browser' || sourceOf(instruction) === 'page';
}

/** Why it cannot be done on a native app. */
export function deviceObstacle(instruction: Instruction): string | undefined {
  switch (instruction.kind) {
    case 'use-device':
    case 'use-slow-network':
    case 'use-region':
      return 'the device and its network are those of "mobile.capabilities"';
    case 'act-as':
      return 'there is one device, and so one actor';
    case 'open':
      return instruction.path.template === '/' ? undefined : 'it has no addresses. "Open /" goes to its first screen';
    case 'state':
      if (!states.includes(instruction.state)) return `"${instruction.state}" is not read from a device`;
      return targetObstacle(instruction.target);
    case 'tap-targets':
      return targetObstacle(instruction.target);
    case 'expect':
    case 'save': {
      const { subject } = instruction;
      if (!usesScreen(instruction)) return undefined;
      if ('target' in subject && measures.includes(subject.kind)) return targetObstacle(subject.target);
      return `only a web page has "${subject.kind.replace('-', ' ')}"`;
    }
    default:
      if (!deviceActions.has(instruction.kind)) return usesScreen(instruction) ? needsBrowser : undefined;
      return 'target' in instruction ? targetObstacle(instruction.target) : undefined;
  }
}

function targetObstacle(target: Target | undefined): string | undefined {
  if (!target) return undefined;
  const advice = 'Use a name, button, field, text or testid';
  if (target.frame) return 'it has no frames';
  if (target.by === 'css') return `it has no CSS. ${advice}`;
  if (target.by === 'role' && target.role !== 'button' && target.role !== 'textbox')
    return `it has no role "${target.role}". ${advice}`;
  return targetObstacle(target.inside);
}
