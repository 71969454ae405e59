/** A browser shows its own objection to a field in a bubble, which is no part of the page. */

const objectedTo = new WeakSet<EventTarget>();

export function watchValidity(): void {
  addEventListener('invalid', ({ target }) => target && objectedTo.add(target), true);
}

/** A bad value is not enough: the form may never have been asked to check it. */
export function isMarkedInvalid(element: Element): boolean {
  const isMarked = element.ariaInvalid !== null && !/^(false)?$/.test(element.ariaInvalid);
  return isMarked || (objectedTo.has(element) && element.matches(':invalid'));
}
