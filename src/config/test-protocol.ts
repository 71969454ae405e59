/** What proofgate and the runtime of a rendered test agree on. */

import type { AppConfig } from './app-config.ts';

export const settingsFileName = 'settings.json';

/** `root` is relative to the file. */
export type TestSettings = Omit<AppConfig, 'locate'> & { variables: Record<string, string> };

/** A Playwright test gets an annotation of this type for each step that did not pass. Its description is the outcome. */
export const stepAnnotation = 'step';

/** A WebdriverIO test writes one for each step to the file that `QA_STEP_LOG` names. */
export interface StepLogLine {
  outcome: 'passed' | 'failed' | 'unchecked';
  message: string;
}
