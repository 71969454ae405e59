const lettered = /[A-Za-z]{1,12}(?:\d{0,3}(?:[-_][A-Za-z]{1,12}\d{0,3}){1,3})?[-_.]?\d{1,12}(?:[.-]\d+)*[a-z]?/.source;
const suffixed = /[A-Z]{1,12}-\d+[a-z]?(?:-[A-Za-z][A-Za-z\d]*)+/.source;
const id = new RegExp(`^[[(\`]?(${suffixed}|${lettered}|\\d+(?:\\.\\d+)+)[\\])\`]?(?!\\w)`);
const unmistakable = /^[A-Z][A-Z\d]*(?:[-_][A-Z][A-Z\d]*)*[-_][A-Z]?\d|^(REQ|N?FR|AC|VS|VP|TC|US)\d|^\d+\.\d+\.\d/;

/** Drops what comes before the words of an item: a checkbox, a tick, the "#1" of Backlog.md. */
export function withoutMarks(line: string): string {
  return line.replace(/^(?:\[[ xX]\]\s*|[✅☐☑✓✔❌⬜]\ufe0f?\s*|#\d+\s+)+/u, '');
}

/** Splits "REQ-001: text" into its id and its text. */
export function splitId(whole: string): { id?: string; text: string } {
  const line = withoutMarks(whole);
  const joined = line.replace(/^(AC|N?FR|REQ|VS|TC) ?#? ?(?=\d)/, '$1');
  const [written, found] = id.exec(joined) ?? [];
  if (!written || !found) return { text: line };
  const rest = joined.slice(written.length);
  const separator = /^\s*(?:[:.)：]|[-–—](?=\s))\s*/.exec(rest)?.[0];
  // "OAuth2 sign-in works" and "S3 uploads retry" start with words, not ids.
  const isEars = /^\d/.test(found) && /^ (WHEN|IF|THE|WHILE|WHERE|When|Given) /.test(rest);
  const isId = isEars || separator !== undefined || rest === '' || written !== found || unmistakable.test(found);
  return isId ? { id: found, text: rest.slice(separator?.length).trim() } : { text: line };
}

/** The words of a text that could be ids. "REQ-001/002" names two, and so does each end of a range. */
export function idsNamedIn(text: string): { id: string; endsRange: boolean }[] {
  let prefix = '';
  const words = /(\.{2,3}|…|–|\bthrough|\bto|\/)? ?`?\b((?:AC ?#?)?[A-Za-z\d]+(?:[-_.][A-Za-z\d]+)*)/g;
  return [...text.replace(/ (to|through) /g, '..').matchAll(words)].flatMap(([, joiner, word = '']) => {
    const before = prefix;
    const named = joiner && /^\d+$/.test(word) ? before + word : word.replace(/[ #]/g, '');
    prefix = /^(.*\D)\d+$/.exec(named.slice(0, 60))?.[1] ?? '';
    const endsRange = joiner !== undefined && joiner !== '/' && before !== '' && before === prefix;
    return /\d/.test(named) ? [{ id: named, endsRange }] : [];
  });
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
