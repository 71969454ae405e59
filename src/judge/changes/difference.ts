/** What the checks of each kind work on, and what they give. */

import type { ChangeKind } from '../../core/change.ts';
import type { Call, InputRun, Moment, Round, View } from '../../core/comparison.ts';
import type { Box } from '../../core/page.ts';

export interface Pair<T> {
  base: T;
  head: T;
}

/** One way in which one input went otherwise, in one round. */
export interface Difference {
  kind: ChangeKind;
  check: string;
  /** Code can call it worse. */
  breaks: boolean;
  /** The same wherever the same thing shows. */
  cause: string;
  /** The field, table, header or control that it is about. */
  subject: string;
  /** Completes a sentence that starts with the subjects, and quotes no body, row or mail. */
  says: string;
  where: string;
  before: string;
  after: string;
  /** Something is missing that may only be late, so it counts once this moment has had ample time. */
  awaits?: string;
  views?: Pair<View> & { boxes: Pair<Box[]> };
  curl?: string;
}

/** A moment of an input on both builds, and the round around it. */
export interface Scene {
  round: Round;
  runs: Pair<InputRun>;
  moments: Pair<Moment>;
}

/** Pairs the items that share a key, then those that share the next. Each is used once. */
export function paired<T>(base: T[], head: T[], ...keys: ((item: T) => string | undefined | false)[]) {
  const pairs: Pair<T>[] = [];
  let [gone, added] = [base, head];
  for (const keyOf of keys) {
    const waiting = Map.groupBy(added, keyOf);
    gone = gone.filter((item) => {
      const key = keyOf(item);
      const twin = key ? waiting.get(key)?.shift() : undefined;
      if (twin !== undefined) pairs.push({ base: item, head: twin });
      return twin === undefined;
    });
    const left = new Set([...waiting.values()].flat());
    added = added.filter((item) => left.has(item));
  }
  return { pairs, gone, added };
}

export const callsIn = (runs: InputRun[]): Call[] =>
  runs.flatMap(({ moments }) => moments.flatMap(({ calls }) => calls));

export const works = ({ status }: Call) => status > 0 && status < 400;

export const isWriting = ({ name }: Call) => !/^(GET|HEAD|OPTIONS) /.test(name);

export const lacking = <T>(all: T[], others: T[]) => all.filter((one) => !others.includes(one));

/** What a moment did, in a few words: its request that writes, or else its step. */
export function placeOf(run: InputRun, { calls, afterSteps }: Moment): string {
  const call = calls.find(isWriting) ?? calls.find(({ type }) => type !== 'asset');
  return call?.name ?? run.steps[afterSteps - 1] ?? run.title;
}

/** These are written on the way, and say nothing of whether an input was taken. */
export const isBookkeeping = (table: string) =>
  /(^|_)(logs?|audits?|events?|histor\w+|attempts?|activit\w+|actions?|views?|visits?|metrics?|stats|limits?)($|_)/i.test(
    table,
  ) || isTransient(table);

/** Their rows come and go by themselves. */
export const isTransient = (table: string) => /session|cache|queue|outbox|(^|_)(jobs?|locks?)($|_)/i.test(table);
