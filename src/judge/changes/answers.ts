/** Compares the answers to one request: its status, its JSON, what it gives away, and its time. */

import type { Call } from '../../core/comparison.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { count } from '../../core/text/wording.ts';
import { isNowAllowed } from './access.ts';
import { callsIn, type Difference, isWriting, lacking, type Pair, paired, type Scene, works } from './difference.ts';
import { jsonDifferences } from './json.ts';
import { securityDifferences } from './security.ts';

const slower = { times: 3, byMs: 500 };

export function answerDifferences(scene: Scene): Difference[] {
  const { base, head } = scene.moments;
  const { pairs, added } = paired(
    base.calls,
    head.calls,
    ({ name, status }) => `${name} ${status}`,
    ({ name }) => name,
    // A link that keeps its words may lead elsewhere.
    (call) => scene.runs.head.kind === 'links' && (call === base.calls[0] || call === head.calls[0]) && 'first',
  );
  const located = (call: Call) => (found: Omit<Difference, 'where'>) => ({
    ...found,
    where: call.name,
    curl: call.curl,
  });
  return [
    ...pairs.flatMap((calls) =>
      [
        ...statusDifferences(scene, calls),
        ...exposures(scene, calls.head, calls.base),
        ...(calls.base.status === calls.head.status ? sameStatusDifferences(scene, calls) : []),
      ].map(located(calls.head)),
    ),
    ...added.flatMap((call) => [...newFailures(scene, call), ...exposures(scene, call)].map(located(call))),
  ];
}

type Found = Omit<Difference, 'where'>;

const crashes = ({ status }: Call) => status === 0 || status >= 500;
const outcomeOf = ({ status, location }: Call) =>
  status ? `${status}${location ? ` to ${location}` : ''}` : 'no answer';

function statusDifferences(scene: Scene, calls: Pair<Call>): Found[] {
  const { base, head } = calls;
  const [before, after] = [outcomeOf(base), outcomeOf(head)];
  const about = { cause: head.name, subject: head.name, before, after };
  if (isNowAllowed(scene, calls)) {
    const who = head.sender === 'nobody' || scene.runs.head.kind !== 'impostors' ? 'someone' : 'another person';
    const says = head.sender === 'nobody' ? 'now needs no sign-in' : `is now allowed to ${who} who was refused`;
    const sides = { before: `${before} for ${base.sender}`, after: `${after} for ${head.sender}` };
    return [{ ...about, ...sides, kind: 'access', check: 'allowed', breaks: true, says }];
  }
  if (before === after || /favicon|\.map$/.test(head.name)) return [];
  if (!isWorse(scene, calls)) {
    const isCached = base.status === 304 || head.status === 304;
    return isCached ? [] : [{ ...about, kind: 'api', check: 'status', breaks: false, says: 'has another status' }];
  }
  const input = scene.runs.head.family ? ' to unusual input' : '';
  const says = `gives ${head.status || 'no answer'}${input} where it gave ${base.status}`;
  return [{ ...about, kind: 'error', check: 'status', breaks: true, says }];
}

function isWorse({ runs, moments }: Scene, { base, head }: Pair<Call>): boolean {
  if (crashes(head)) return !crashes(base);
  // To refuse more of odd input, or of other people, is no fault.
  if (!works(base) || works(head) || runs.head.kind === 'variation' || runs.head.kind === 'impostors') return false;
  // A form that came back with its errors as a 200 may rightly come back as a 422.
  const wasFormError = isWriting(base) && base.type === 'page' && base.status === 200 && !moments.base.writes?.length;
  return !(wasFormError && /^4(00|01|09|22)$/.test(String(head.status)));
}

/** A request that the base does not make at all. A new probe may rightly be told 401 or 404. */
function newFailures({ round }: Scene, call: Call): Found[] {
  const isFailure = crashes(call) || (call.status === 404 && call.type === 'asset' && !/icon|\.map$/.test(call.name));
  const isKnown = callsIn(round.base).some(({ name, status }) => name === call.name && status === call.status);
  if (!isFailure || isKnown) return [];
  const about = { cause: call.name, subject: call.name, before: 'no such request', after: outcomeOf(call) };
  return [
    {
      ...about,
      kind: 'error',
      check: 'status',
      breaks: true,
      says: `is asked for, and gives ${call.status || 'no answer'}`,
    },
  ];
}

function exposures({ round }: Scene, head: Call, base?: Call): Found[] {
  const onBase = () => callsIn(round.base);
  const isNew = (what: string) =>
    !onBase().some(({ name, exposes }) => (name === head.name || !base) && exposes.includes(what));
  // A request of a new feature may be there to hand out a token. And a secret under a new name is the same one.
  const counts = (what: string) =>
    !/secret/.test(what) || (base !== undefined && head.exposes.length > base.exposes.length);
  const secrets = head.exposes.filter((what) => counts(what) && isNew(what));
  const wasShown = (mark: string) =>
    onBase().some(({ sender, ofOthers }) => sender === head.sender && ofOthers.includes(mark));
  const isPublic = (mark: string) =>
    onBase().some(({ sender, ofOthers }) => sender === 'nobody' && ofOthers.includes(mark));
  const wasOpen = base !== undefined && works(base) && base.location === undefined && !base.asksPassword;
  const leaked = wasOpen ? head.ofOthers.filter((mark) => !wasShown(mark) && !isPublic(mark)) : [];
  const about = { subject: head.name, breaks: true };
  const leak: Found = {
    ...about,
    kind: 'access',
    check: 'shown-to-others',
    cause: head.name,
    says: 'now shows one person what another entered',
    before: `${head.sender} is shown none of it`,
    after: `${head.sender} is shown ${count(leaked.length, 'value')} of others: ${leaked.slice(0, 3).join(', ')}`,
  };
  return [
    ...secrets.map((what): Found => {
      const sides = { before: 'not in the answer', after: what };
      return {
        ...about,
        ...sides,
        kind: 'exposure',
        check: 'in-response',
        cause: `${head.name} ${what}`,
        says: `now answers with ${what}`,
      };
    }),
    ...(leaked.length > 0 ? [leak] : []),
  ];
}

function sameStatusDifferences(scene: Scene, calls: Pair<Call>): Found[] {
  const { base, head } = calls;
  const { kind } = scene.runs.head;
  const about = { cause: head.name, subject: head.name, kind: 'error', breaks: true } as const;
  const strays = lacking(head.placeholders, base.placeholders).map((text): Found => {
    return { ...about, check: 'placeholder', says: `now answers with "${text}"`, before: 'a value', after: text };
  });
  if (kind === 'variation' || kind === 'impostors') return strays;
  const isBlank = head.status === 200 && head.type === 'page' && head.isEmpty && !base.isEmpty;
  return [
    ...strays,
    ...(isBlank ? [{ ...about, check: 'blank', says: 'is now blank', before: 'a page', after: 'nothing' }] : []),
    ...jsonDifferences(calls),
    ...securityDifferences(calls),
    ...speedDifferences(calls),
  ];
}

function speedDifferences({ base, head }: Pair<Call>): Found[] {
  if (head.timeMs < slower.times * base.timeMs || head.timeMs - base.timeMs <= slower.byMs) return [];
  const sides = { before: formatDuration(base.timeMs), after: formatDuration(head.timeMs) };
  return [
    {
      ...sides,
      kind: 'speed',
      check: 'slower',
      breaks: true,
      cause: head.name,
      subject: head.name,
      says: 'takes several times as long',
    },
  ];
}
