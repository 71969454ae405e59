/** Tells what a page copies. The browser's own clipboard is shared, and may hold what another scenario left. */

import { tell } from '../notes.ts';

function selectedText(): string {
  const field = document.activeElement;
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
    ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined)
    : String(getSelection());
}

async function textOfItems(items: ClipboardItem[]): Promise<string> {
  const item = items.find(({ types }) => types.includes('text/plain'));
  return item ? (await item.getType('text/plain')).text() : '';
}

export function watchClipboard(): void {
  for (const type of ['copy', 'cut'] as const) {
    addEventListener(type, (event) => {
      const copied = event.defaultPrevented ? event.clipboardData?.getData('text/plain') : selectedText();
      if (copied) tell({ copied });
    });
  }
  // A page that is not served securely has none.
  const prototype = globalThis.Clipboard?.prototype;
  if (!prototype) return;
  prototype.writeText = new Proxy(prototype.writeText, {
    apply: (write, clipboard, [text]) => write.call(clipboard, text).then(() => tell({ copied: String(text) })),
  });
  prototype.write = new Proxy(prototype.write, {
    apply: (write, clipboard, [items]) =>
      write.call(clipboard, items).then(async () => tell({ copied: await textOfItems(items) })),
  });
}
