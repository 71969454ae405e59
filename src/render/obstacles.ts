/** Why steps cannot be a rendered test. A step is never left out. */

import { hasVpn } from '../config/app-config.ts';
import type { Config } from '../config/load.ts';
import type { RegionSettings } from '../config/regions.ts';
import type { Journeys } from '../spec/journey.ts';
import { expanded, journeySteps } from '../spec/journey.ts';
import { subjectOf, traitsOf } from '../steps/forms.ts';
import { deviceObstacle } from '../steps/on-device.ts';
import { originRefusal } from '../steps/origin.ts';
import type { Step } from '../steps/step.ts';
import { references } from '../steps/template.ts';

export function whyUnrenderable(
  steps: Step[],
  journeys: Journeys,
  config: Config,
  framework: string,
): string | undefined {
  for (const step of withJourneys(steps, journeys)) {
    const obstacle = obstacleOf(step, journeys, config);
    if (obstacle) return `The step "${stepTitle(step)}" cannot be written as a ${framework} test: ${obstacle}.`;
  }
  return undefined;
}

export const stepTitle = ({ text, block }: Step) => text || (block ?? '');

/** Each `Follow` stays, before the steps of its journey. */
function withJourneys(steps: Step[], journeys: Journeys): Set<Step> {
  const all = new Set(steps);
  for (const step of all) for (const inner of journeySteps(step, journeys) ?? []) all.add(inner);
  return all;
}

function obstacleOf(step: Step, journeys: Journeys, config: Config): string | undefined {
  if (!step.instruction) return 'it is prose, and not a step';
  const { instruction } = step;
  const refusal = originRefusal(step, config.vars);
  if (refusal) return refusal.charAt(0).toLowerCase() + refusal.slice(1);
  if (instruction.kind === 'manual') return 'only a person can check it';
  const { timed, needs } = traitsOf(instruction);
  const subject = subjectOf(instruction);
  if (timed || needs === 'load' || subject?.kind === 'CLS')
    return 'a test does not measure speed, which depends on the machine that it runs on';
  const onDevice = config.mobile && deviceObstacle(instruction);
  if (onDevice) return `it is not executed on a native app, as ${onDevice}`;
  if (instruction.kind === 'follow' && expanded([step], journeys).some((inner) => inner.instruction?.kind === 'follow'))
    return 'there is no such journey, it cannot be read, or it follows itself';
  if (instruction.kind === 'run' && !Object.hasOwn(config.commands, instruction.name.template))
    return 'the config has no such command';
  return instruction.kind === 'use-region' ? regionObstacle(instruction.value.template, config) : undefined;
}

function regionObstacle(name: string, { regions }: Config): string | undefined {
  const region = Object.hasOwn(regions, name) ? regions[name] : undefined;
  if (!region)
    return references(name).length ? "the region's name has a variable in it" : 'the config has no such region';
  if (hasVpn(region)) return 'its VPN would carry the traffic of other tests too';
  return spellsPassword(region) ? "the test would show its proxy's password. Write that as ${secrets.NAME}" : undefined;
}

export function spellsPassword({ proxy = '' }: RegionSettings): boolean {
  const login = /:\/\/(.*)@/.exec(proxy)?.[1];
  return login !== undefined && !/^([^:]*:)?(\$\{secrets\.\w+\}:?)+$/.test(login);
}
