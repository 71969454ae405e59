import type { Text } from '../step.ts';
import { type Rows, touchesNothing } from './traits.ts';

export type DatabaseStep = { kind: 'query'; sql: Text };

export const databaseForms: Rows<DatabaseStep> = {
  query: {
    pattern: 'Query <sql:code>',
    example: 'Query `select status from subscribers where email = ${email}`',
    description: 'Runs one read-only statement',
    call: 'query',
    traits: { ...touchesNothing, exercises: 'db', gives: ['query'] },
  },
};
