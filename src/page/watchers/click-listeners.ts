/** No script can ask an element for its listeners, so they are noted as they are added. */

const listening = new WeakSet<EventTarget>();

export function watchClickListeners(): void {
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args) {
      if (target instanceof Element && /^(click|mousedown|pointerdown)$/.test(args[0])) listening.add(target);
      return Reflect.apply(add, target, args);
    },
  });
}

export function markClickable(element: Element): void {
  listening.add(element);
}

/** React listens at the root, but gives each element with a handler an `onclick` too. */
export function isClickable(element: Element): boolean {
  return listening.has(element) || element.hasAttribute('onclick') || (element as HTMLElement).onclick != null;
}
