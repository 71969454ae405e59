/** The document as it is drawn: through open shadow roots and slots. */

export function childrenOf(node: Node): Node[] {
  if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
  return [...((node instanceof Element && node.shadowRoot) || node).childNodes];
}

export function parentOf(node: Node): Element | null {
  const slot = (node as Element | Text).assignedSlot;
  return slot ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);
}

export function* ancestry(element: Element | null): Generator<Element> {
  for (let current = element; current; current = parentOf(current)) yield current;
}

export function elementsIn(root: Node, found: Element[] = []): Element[] {
  for (const child of childrenOf(root)) {
    if (!(child instanceof Element)) continue;
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}
