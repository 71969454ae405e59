/**
 * Passes the elements that a selector found from Playwright's world to the page's own, where the probe is. Asking
 * Playwright to evaluate there would load its 300 kB script into each document a second time.
 */
const eventName = 'proofgate-hand-over';

let received = { token: '', elements: [] as Element[] };

export function handOver(element: Element, token: string): void {
  element.dispatchEvent(new CustomEvent(eventName, { detail: token, composed: true }));
}

export function receiveElements(): void {
  const receive = (event: Event) => {
    event.stopImmediatePropagation();
    const token: string = (event as CustomEvent).detail;
    if (token !== received.token) received = { token, elements: [] };
    received.elements.push(event.composedPath()[0] as Element);
  };
  addEventListener(eventName, receive, true);
}

export function takeElements(token: string): Element[] {
  const taken = received;
  received = { token: '', elements: [] };
  return taken.token === token ? taken.elements : [];
}
