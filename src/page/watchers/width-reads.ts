let asked = false;
let observed = false;

/** Notes whether the page's scripts ask how wide the screen is, since they may then build another page for a phone. */
export function watchWidthReads(): void {
  // Libraries prepare a query on every page, and only reading its answer can change what is built.
  onRead(MediaQueryList.prototype, 'matches', ({ media }) => /width|pointer|hover/.test(media));
  // Code that is evaluated from outside the page has no address in its stack.
  onRead(window, 'innerWidth', () => /https?:/.test(new Error().stack ?? ''));
  ResizeObserver.prototype.observe = new Proxy(ResizeObserver.prototype.observe, {
    apply(observe, observer, args) {
      observed = true;
      return Reflect.apply(observe, observer, args);
    },
  });
}

function onRead<Owner extends object>(owner: Owner, name: keyof Owner, asksWidth: (read: Owner) => boolean): void {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, {
    ...property,
    get(this: Owner) {
      asked ||= asksWidth(this);
      return property?.get?.call(this);
    },
  });
}

export function observesSizes(): boolean {
  return observed;
}

export function readsWidth(): boolean {
  return asked;
}
