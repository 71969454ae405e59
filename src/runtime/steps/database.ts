import { ActionError } from '../../core/errors.ts';
import type { QueryObservation } from '../../core/observation.ts';
import { count } from '../../core/text/wording.ts';
import type { DatabaseStep } from '../../steps/forms/database.ts';
import type { Statement } from '../../steps/sql.ts';
import { bindQuery } from '../../steps/sql.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers } from '../step-outcome.ts';

export const databaseSteps: Performers<DatabaseStep> = {
  query: async ({ sql }, context) => {
    const expected = 'the query runs';
    try {
      const { dialect } = await context.surroundings.app.database();
      const statement = bindQuery(sql.template, context.lookup, dialect);
      const observation = await observeQuery(context, statement);
      context.state.last.query = { statement, observation, fresh: true };
      return { expected, actual: count(observation.rowCount, 'row'), exhibits: [observation] };
    } catch (error) {
      if (error instanceof ActionError) return { expected, error };
      throw error;
    }
  },
};

export async function observeQuery(context: StepContext, statement: Statement): Promise<QueryObservation> {
  const database = await context.surroundings.app.database();
  return { kind: 'query', ...statement, ...(await database.query(statement, context.timeoutMs)) };
}
