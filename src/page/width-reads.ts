let asked = false;

/** Notes whether the page's scripts ask how wide the screen is, since they may then build another page for a phone. */
export function watchWidthReads(): void {
  window.matchMedia = new Proxy(window.matchMedia, {
    apply(match, _, [query]) {
      asked ||= /width|pointer|hover/.test(query);
      return match.call(window, query);
    },
  });
  const { get, set } = Object.getOwnPropertyDescriptor(window, 'innerWidth') ?? {};
  if (!get) return;

  const noted = () => {
    // Code that is evaluated from outside the page has no address in its stack.
    asked ||= /https?:/.test(new Error().stack ?? '');
    return get.call(window);
  };
  Object.defineProperty(window, 'innerWidth', { get: noted, set, configurable: true, enumerable: true });
}

export function readsWidth(): boolean {
  return asked;
}
