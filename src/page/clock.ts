/** Moves the page's dates and timers, for `Use time` and `Advance time`. */

import { pendingTimers, type Timer } from './watchers/activity.ts';

/** After this much real time, each timer that is still due fires only once. */
const patienceMs = 3000;

const RealDate = Date;
const realNow = Date.now;
let offsetMs = 0;

const now = () => realNow() + offsetMs;

/** How far the page's clock is ahead of the real one. */
export function shiftClock(ms: number): void {
  offsetMs = ms;
  if (Date !== RealDate) return;
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, given, newTarget) => Reflect.construct(RealDate, given.length > 0 ? given : [now()], newTarget),
    apply: () => String(new RealDate(now())),
  });
  RealDate.prototype.constructor = Date;
  shiftFormatting();
}

/** Given no date, these read the real clock. */
function shiftFormatting(): void {
  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const boundFormat = Object.getOwnPropertyDescriptor(prototype, 'format')?.get;
  prototype.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(prototype, 'format', {
    get() {
      const format = boundFormat?.call(this);
      return (date = now()) => format(date);
    },
  });
}

/** Lets a framework draw what a timer has changed, and set its next one. A timeout would take 4 ms each time. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** Says whether it called the network. */
function fire(timer: Timer): boolean {
  const [{ fetch }, { send }] = [globalThis, XMLHttpRequest.prototype];
  let hasCalled = false;
  const noting = <Call extends typeof fetch | typeof send>(call: Call) =>
    new Proxy(call, {
      apply: (own, self, values) => {
        hasCalled = true;
        return Reflect.apply(own, self, values);
      },
    });
  globalThis.fetch = noting(fetch);
  XMLHttpRequest.prototype.send = noting(send);
  try {
    timer.fire();
  } catch (error) {
    reportError(error);
  } finally {
    globalThis.fetch = fetch;
    XMLHttpRequest.prototype.send = send;
  }
  return hasCalled;
}

export async function advanceClock(ms: number): Promise<void> {
  const [startedAt, endOffset] = [performance.now(), offsetMs + ms];
  const skip = (by: number) => {
    shiftClock(offsetMs + by);
    for (const timer of pendingTimers.values()) timer.dueAt -= by;
  };
  // A poll would otherwise flood the app with hours of requests.
  const rested = new Set<Timer>();
  const due = () =>
    [...pendingTimers.values()]
      .filter((timer) => !rested.has(timer) && timer.dueAt - performance.now() <= endOffset - offsetMs)
      .sort((a, b) => a.dueAt - b.dueAt);
  for (let [next] = due(); next && performance.now() - startedAt < patienceMs; [next] = due()) {
    skip(Math.max(0, next.dueAt - performance.now()));
    if (fire(next)) rested.add(next);
    await nextTask();
    await nextTask();
  }
  const overdue = due();
  skip(Math.max(0, endOffset - offsetMs));
  for (const timer of overdue) fire(timer);
  for (const timer of pendingTimers.values()) timer.reschedule();
}
