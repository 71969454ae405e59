/** Watches whether the page is still doing something, so that an absence is not believed too early. */
import { floodNotice } from '../api.ts';

/** Longer timers are session warnings and the like, and not the rest of what a click set off. */
const longestFollowUpMs = 2000;
/** A chain of timers is a polling loop, which never ends, once it repeats one delay this often or grows this long. */
const loop = { repeats: 3, length: 10 };

export const ownTimeout = globalThis.setTimeout.bind(globalThis);
export const pause = (ms: number) => new Promise<void>((resolve) => void ownTimeout(resolve, ms));

export function nextFrame(): Promise<unknown> {
  return Promise.race([new Promise(requestAnimationFrame), pause(100)]);
}

const briefAnimationMs = 500;

/** A menu that is fading out takes the focus back once it has gone. */
export async function awaitBriefAnimations(): Promise<void> {
  const brief = document
    .getAnimations()
    .filter((one) => one instanceof CSSAnimation && one.playState === 'running')
    .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= briefAnimationMs);
  if (brief.length === 0) return;
  await Promise.race([Promise.allSettled(brief.map(({ finished }) => finished)), pause(briefAnimationMs)]);
  // One for the menu to be removed, and one for the focus to move.
  await nextFrame();
  await nextFrame();
}

/** What has only begun to fade in is not yet visible, and would be left out of a text or a count. */
export async function awaitFadeIns(): Promise<void> {
  const fadesIn = ({ playState, effect }: Animation) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
    const opacities = effect.getKeyframes().flatMap(({ opacity }) => opacity ?? []);
    const endsSoon = Number(effect.getComputedTiming().endTime) <= longestFollowUpMs;
    return endsSoon && Number(opacities[0]) < Number(opacities.at(-1));
  };
  const fading = document.getAnimations().filter(fadesIn);
  await Promise.race([Promise.allSettled(fading.map(({ finished }) => finished)), pause(longestFollowUpMs)]);
}

export interface Timer {
  /** As `performance.now()`. */
  dueAt: number;
  /** Runs it ahead of its time. */
  fire(): void;
  /** Has the browser keep to `dueAt`, once that has been moved. */
  reschedule(): void;
  cancel(): void;
}

/** Those that are waited for, and all that are yet to fire, by id. */
const timers = new Set<unknown>();
export const pendingTimers = new Map<unknown, Timer>();
let closedRoots = 0;
let changedAt = 0;
let changes = 0;

/** For a change that no observer sees, such as scrolling. */
export function noteChange(): void {
  changedAt = performance.now();
}

export function watchActivity(): void {
  const changed = () => {
    changedAt = performance.now();
    changes++;
  };
  const observer = new MutationObserver(changed);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document, everything);
  addEventListener('input', changed, true);
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, options: [ShadowRootInit]) {
      const root = attach.apply(host, options);
      observer.observe(root, everything);
      if (root.mode === 'closed') closedRoots++;
      return root;
    },
  });
  watchTimers();
  limitConsole();
}

function watchTimers(): void {
  const outside = { ms: -1, repeats: 0, length: 0 };
  const ownClear = globalThis.clearTimeout.bind(globalThis);
  let running = outside;
  for (const name of ['setTimeout', 'setInterval'] as const) {
    const watched = new Proxy(window[name], {
      apply(set, _, [handler, ms = 0, ...rest]) {
        if (typeof handler !== 'function') return Reflect.apply(set, window, [handler, ms, ...rest]);
        const chain = { ms, repeats: ms === running.ms ? running.repeats + 1 : 1, length: running.length + 1 };
        // An interval is waited for until its first tick.
        const run = (...values: unknown[]) => {
          timers.delete(id);
          if (name === 'setTimeout') pendingTimers.delete(id);
          else timer.dueAt = performance.now() + Math.max(Number(ms), 1);
          running = name === 'setInterval' ? { ...chain, length: loop.length } : chain;
          // A loop that awaits its timer continues in a microtask, which must still count as inside it.
          ownTimeout(() => {
            running = outside;
          });
          handler.apply(window, values);
        };
        const id = Reflect.apply(set, window, [run, ms, ...rest]);
        let current = id;
        const timer: Timer = {
          dueAt: performance.now() + Number(ms),
          cancel: () => ownClear(current),
          fire() {
            timer.cancel();
            if (name === 'setInterval') current = Reflect.apply(set, window, [run, ms, ...rest]);
            if (pendingTimers.has(id)) run(...rest);
          },
          reschedule() {
            timer.cancel();
            current = ownTimeout(timer.fire, timer.dueAt - performance.now());
          },
        };
        pendingTimers.set(id, timer);
        if (ms <= longestFollowUpMs && chain.repeats <= loop.repeats && chain.length <= loop.length) timers.add(id);
        return id;
      },
    });
    Reflect.set(window, name, watched);
  }
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    window[name] = new Proxy(window[name], {
      apply(clear, _, [id]) {
        timers.delete(id);
        pendingTimers.get(id)?.cancel();
        pendingTimers.delete(id);
        return Reflect.apply(clear, window, [id]);
      },
    });
  }
}

/** A page that never stops logging would drown the connection to the browser. Errors have an allowance of their own. */
function limitConsole(): void {
  const warn = console.warn.bind(console);
  const allowances = [
    { left: 200, levels: ['error'] },
    { left: 1000, levels: ['log', 'info', 'debug', 'warn', 'trace', 'table', 'dir'] },
  ] as { left: number; levels: ('log' | 'error')[] }[];
  for (const allowance of allowances) {
    for (const level of allowance.levels) {
      console[level] = new Proxy(console[level], {
        apply(write, _, values) {
          if (allowance.left-- > 0) write.apply(console, values);
          else if (allowance.left === -1) warn(floodNotice);
        },
      });
    }
  }
}

export function revision(): number {
  return changes;
}

export function hasClosedRoots(): boolean {
  return closedRoots > 0;
}

export function hasShortTimers(): boolean {
  return timers.size > 0;
}

/** It has loaded, and has set no timer by which it could go to the app again. */
export function isAtRest(): boolean {
  const loaded = document.readyState === 'complete' && [...document.images].every(({ complete }) => complete);
  return loaded && pendingTimers.size === 0 && !document.querySelector('meta[http-equiv=refresh i]');
}

/** For how long nothing has changed; 0 while something is about to. */
export function idleMs(): number {
  const endsSoon = (animation: Animation) =>
    Number(animation.effect?.getComputedTiming().endTime) <= 2 * longestFollowUpMs;
  const animating = document
    .getAnimations()
    .some((animation) => animation.playState === 'running' && endsSoon(animation));
  return timers.size > 0 || animating ? 0 : performance.now() - changedAt;
}
