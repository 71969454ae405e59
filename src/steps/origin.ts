import { traitsOf } from './forms.ts';
import type { Origin, RunnableStep } from './step.ts';
import { references, textsIn } from './template.ts';
import { secretName } from './variables.ts';

export const loadLimits = {
  repository: { users: 1000, duration: 600_000 },
  other: { users: 5, duration: 5000 },
};

/** A backstop only: the limit that holds is a database role with no such rights. */
const reachesOutside =
  /\b(pg_(read|ls|stat_file|terminate|cancel)\w*|lo_(import|export)|dblink\w*|\w+_to_xml\w*|ts_stat|U&")|load_file|sys_(exec|eval)|^(?=(?<before>[\s\S]*?into))\k<before>[\s\S]*(outfile|dumpfile)/i;

const authors: Record<Origin, string> = {
  repository: 'a file in the repository',
  model: 'a model',
  issue: 'an issue',
  'pull-request': "a pull request's body",
};

/** Why a step of this origin may not run. Files are confined where they are opened, once their path is known. */
export function originRefusal(step: RunnableStep, vars: Record<string, unknown> = {}): string | undefined {
  const { instruction, origin } = step;
  const from = `A step from ${authors[origin]} may not`;
  const limit = loadLimits[origin === 'repository' ? origin : 'other'];
  if (instruction.kind === 'load' && (instruction.users > limit.users || instruction.duration > limit.duration)) {
    return `${from} load with more than ${limit.users} users or for more than ${limit.duration / 1000}s`;
  }
  if (origin === 'repository') return undefined;
  if (traitsOf(instruction).writtenBy === 'repository')
    return `${from} run a shell command. Name it under "commands" in the config`;
  if (instruction.kind === 'query' && reachesOutside.test(instruction.sql.template))
    return `${from} use the database to read files or other servers`;
  const isSecret = (name: string) =>
    [{ name }, ...references(String(vars[name] ?? ''))].some((one) => secretName(one.name) !== undefined);
  const secret = textsIn(instruction)
    .flatMap(({ template }) => references(template))
    .find(({ name }) => isSecret(name));
  return secret && `${from} read ${secret.source}. Follow a journey that does`;
}
