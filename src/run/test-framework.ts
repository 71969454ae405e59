/** Chooses what a regression test is written for. */

import * as playwright from '../render/playwright/regression.ts';
import { flattened } from '../render/playwright/steps.ts';
import * as webdriverio from '../render/webdriverio/regression.ts';
import { traitsOf } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import { runRegression } from './regression-run.ts';
import type { RunContext } from './run-context.ts';
import { runWebdriverio } from './webdriverio-run.ts';

export interface TestFramework {
  name: 'Playwright' | 'WebdriverIO';
  render: typeof playwright.renderRegression;
  unrenderable: typeof playwright.unrenderable;
  run: typeof runRegression;
}

/** A bug in a native app's backend alone needs no device, and Playwright's tests can make requests and queries. */
export function frameworkFor({ config, journeys }: RunContext, steps: Step[]): TestFramework {
  const onScreen = flattened(steps, journeys).some(
    ({ instruction }) => instruction && traitsOf(instruction).exercises === 'ui',
  );
  return config.mobile && onScreen
    ? {
        name: 'WebdriverIO',
        render: webdriverio.renderRegression,
        unrenderable: webdriverio.unrenderable,
        run: runWebdriverio,
      }
    : {
        name: 'Playwright',
        render: playwright.renderRegression,
        unrenderable: playwright.unrenderable,
        run: runRegression,
      };
}
