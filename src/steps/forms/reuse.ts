import type { Subject, Text } from '../step.ts';
import { traitsOfReading } from '../subjects.ts';
import { type Rows, touchesNothing } from './traits.ts';

export type ReuseStep =
  | { kind: 'follow'; journey: Text; parameters?: { name: string; value: Text }[] }
  | { kind: 'save'; subject: Subject; pattern?: Text; variable: string }
  | { kind: 'set' | 'calculate'; variable: string; value: Text };

export const reuseForms: Rows<ReuseStep> = {
  follow: {
    pattern: 'Follow <journey:text> [<parameters>]',
    example: 'Follow "sign-in" with user "bob" and password "${password}"',
    description: 'Runs a journey. Its expectations must hold but prove nothing',
    call: 'follow',
    traits: { ...touchesNothing, showsMore: true },
  },
  save: {
    pattern: 'Save <subject> [matching <pattern:text>] as <variable>',
    example: 'Save email text matching `\\d{6}` as code',
    description: 'Keeps a value; with a pattern, its first group or its whole match',
    call: 'save',
    traits: { ...touchesNothing, waits: true },
    refine: ({ subject }) => traitsOfReading(subject),
  },
  set: {
    pattern: 'Set <variable> to <value:text>',
    example: 'Set name to "Ada ${unique}"',
    description: 'Gives a variable a value',
    call: 'set',
    traits: touchesNothing,
  },
  calculate: {
    pattern: 'Calculate <variable> as <value:formula>',
    example: 'Calculate left as ${before} - 35',
    description: 'Works out `+ - * /` and brackets exactly. A result that does not end is cut at 20 places',
    call: 'calculate',
    traits: touchesNothing,
  },
};
