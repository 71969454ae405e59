import type { Text } from '../step.ts';
import { navigation } from './browser.ts';
import { type Rows, touchesNothing } from './traits.ts';

export type MailStep = { kind: 'wait-email'; address: Text; subject?: Text } | { kind: 'open-email' };

export const mailForms: Rows<MailStep> = {
  'wait-email': {
    pattern: 'Wait for email to <address:text> [with subject <subject:text>]',
    example: 'Wait for email to "${email}" with subject "Confirm"',
    description: 'Takes the oldest unread mail of this attempt',
    call: 'waitForEmail',
    traits: { ...touchesNothing, exercises: 'mail', gives: ['email'], showsMore: true, waits: true },
  },
  'open-email': {
    pattern: 'Open the email',
    example: 'Open the email',
    description: 'Shows it in the browser, with scripts off',
    call: 'openEmail',
    traits: { ...navigation, needs: 'email', gives: ['page', 'response', 'cookies'] },
  },
};
