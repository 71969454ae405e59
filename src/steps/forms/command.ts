import type { Text } from '../step.ts';
import { type Rows, type Traits, touchesNothing } from './traits.ts';

export type CommandStep = { kind: 'run'; name: Text } | { kind: 'shell'; command: Text };

const command: Traits = {
  ...touchesNothing,
  exercises: 'static',
  gives: ['command'],
  replaces: 'exit-code',
  changesApp: true,
};

export const commandForms: Rows<CommandStep> = {
  run: {
    pattern: 'Run <name:quoted>',
    example: 'Run "digest"',
    description: 'Runs one of `commands` in the config',
    call: 'run',
    traits: command,
  },
  shell: {
    pattern: 'Run <command:backticked>',
    example: 'Run `node jobs/digest.js --to ${email}`',
    description: 'Runs a shell command',
    call: 'shell',
    traits: { ...command, writtenBy: 'repository' },
  },
};
