const id = /^[[(`]?([A-Za-z]{1,12}(?:[-_][A-Za-z]{1,12}){0,3}[-_.]?\d+(?:[.-]\d+)*[a-z]?|\d+(?:\.\d+)+)[\])`]?(?![\w])/;

/** Splits "REQ-001: text" into its id and its text. */
export function splitId(line: string): { id?: string; text: string } {
  const [written, found] = id.exec(line) ?? [];
  if (!written || !found) return { text: line };
  const rest = line.slice(written.length);
  const separator = /^\s*(?:[:.)：]|[-–—](?=\s))\s*/.exec(rest)?.[0];
  // "OAuth2 sign-in works" and "S3 uploads retry" start with words, not ids.
  const isId =
    separator !== undefined || rest === '' || written !== found || /^[A-Z]+(?:[-_][A-Z]+)*[-_]\d/.test(found);
  return isId ? { id: found, text: rest.slice(separator?.length).trim() } : { text: line };
}

/** Gives items without an id the first free ones. */
export function assignIds<T extends { id?: string }>(items: T[], nameFor: (item: T, number: number) => string) {
  const taken = new Set(items.map((item) => item.id));
  const lastUsed = new Map<string, number>();
  return items.map((item): T & { id: string } => {
    if (item.id !== undefined) return { ...item, id: item.id };
    const series = nameFor(item, 0);
    let number = (lastUsed.get(series) ?? 0) + 1;
    while (taken.has(nameFor(item, number))) number++;
    lastUsed.set(series, number);
    return { ...item, id: nameFor(item, number) };
  });
}
