import { alternativesOf, type Instruction, targetOf, traitsOf } from './forms.ts';
import type { Target } from './step.ts';

/** Why a step cannot be done on a native app. */
export function deviceObstacle(instruction: Instruction): string | undefined {
  const obstacles = alternativesOf(instruction).map((one) => {
    const { onDevice } = traitsOf(one);
    return onDevice === true ? targetObstacle(targetOf(one)) : onDevice.obstacle;
  });
  return obstacles.find(Boolean);
}

function targetObstacle(target: Target | undefined): string | undefined {
  if (!target) return undefined;
  const advice = 'Use a name, button, field, text or testid';
  if (target.frame) return 'it has no frames';
  if (target.near) return 'it has no "near". Use "in" or "containing"';
  if (target.by === 'css') return `it has no CSS. ${advice}`;
  if (target.by === 'role' && target.role !== 'button' && target.role !== 'textbox')
    return `it has no role "${target.role}". ${advice}`;
  return targetObstacle(target.inside);
}
