/** Whether a request that the base refused is now allowed. */

import type { Call, Moment } from '../../core/comparison.ts';
import { callsIn, isBookkeeping, isWriting, type Pair, type Scene, works } from './difference.ts';

const denial = /unauth|forbid|denied|not (allowed|permitted|authori|authenti)|permission|(sign|log)(ged|ed)? ?in/i;

const failsSoftly = ({ fields = [] }: Call) =>
  fields.some(([path, value]) => /^\$\.(ok|success)$/.test(path) && value === 'false');

/** GraphQL and many an API say no with a 200. */
function saysNo(call: Call): boolean {
  const isAboutFailure = (path: string) => /^\$\.errors?\b/.test(path) || failsSoftly(call);
  return call.fields?.some(([path, value]) => isAboutFailure(path) && denial.test(value)) ?? false;
}

export function isNowAllowed(scene: Scene, { base, head }: Pair<Call>): boolean {
  const workedForAnother = () =>
    callsIn(scene.round.base).some((call) => call.name === base.name && works(call) && !failsSoftly(call));
  const wasSoftlyRefused =
    works(base) && (saysNo(base) || (scene.runs.base.kind === 'impostors' && failsSoftly(base) && workedForAnother()));
  if (wasSoftlyRefused)
    return (
      works(head) && !head.isEmpty && !failsSoftly(head) && !head.fields?.some(([path]) => /^\$\.errors?\b/.test(path))
    );
  return wasRefused(scene, base) && (isAllowed(scene, head) || writesAnyway(scene, head));
}

/** The answer still says no, but the write that its owner would get is made. */
function writesAnyway({ round, runs, moments }: Scene, call: Call): boolean {
  const tablesOf = ({ writes = [] }: Moment) =>
    writes
      .filter(({ table, cells }) => !isBookkeeping(table) && cells.some(({ value }) => !value.includes('‹')))
      .map(({ table }) => table);
  const owners = round.base
    .filter(({ kind }) => kind === 'scenario')
    .flatMap((run) => run.moments.filter(({ calls }) => calls.some(({ name }) => name === call.name)))
    .flatMap(tablesOf);
  return (
    runs.head.kind === 'impostors' &&
    isWriting(call) &&
    tablesOf(moments.base).length === 0 &&
    tablesOf(moments.head).some((table) => owners.includes(table))
  );
}

function wasRefused({ runs, moments }: Scene, call: Call): boolean {
  if (call.status === 401 || call.status === 403) return call.type !== 'asset';
  const leadsToSignIn = /log[_-]?in|sign[_-]?in|auth/i.test(call.location ?? '') && !isWriting(call);
  if (runs.base.kind !== 'impostors') return leadsToSignIn && runs.base.kind === 'links';
  // The owner's own request worked, so a 404 or a detour is a refusal too.
  if (call.status >= 400) return call.status === 404;
  const { writes } = moments.base;
  if (isWriting(call))
    return writes
      ? writes.every(({ table }) => isBookkeeping(table))
      : /log[_-]?in|sign[_-]?in/i.test(call.location ?? '');
  return call.location !== undefined || call.asksPassword === true;
}

function isAllowed({ runs, moments }: Scene, call: Call): boolean {
  if (
    !works(call) ||
    saysNo(call) ||
    (call.asksPassword && !isWriting(call) && !ownerIsAskedPassword(runs.head.moments, call))
  )
    return false;
  if (!isWriting(call))
    return call.status < 300 && !call.isEmpty && !(call.asksPassword && moments.base.calls[0]?.asksPassword);
  const { writes } = moments.head;
  const hasWritten = writes?.some(({ table }) => !isBookkeeping(table));
  const wasTurnedAway = moments.base.calls.some(({ name, status }) => name === call.name && status >= 400);
  // The same values again change no row, and a page may say no with a 200.
  return hasWritten === true || (call.status < 300 && call.type === 'data' && (wasTurnedAway || !writes));
}

/** A page for changing a password has such a field for its owner too. */
function ownerIsAskedPassword(moments: Scene['runs']['head']['moments'], call: Call): boolean {
  return (
    moments.flatMap(({ calls }) => calls).find(({ name }) => name === call.name)?.asksPassword === true &&
    !/log[_-]?in|sign/i.test(call.name)
  );
}
