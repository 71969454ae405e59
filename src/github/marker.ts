/** What a stage remembers travels in a hidden comment at the very start of what it posts, where no quoted text can be. */
export type Stage = 'triage' | 'validate' | 'handoff' | 'discovery';

export interface Note {
  format: 1;
}

export function withMarker(stage: Stage, note: Note, body: string): string {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `<!-- proofgate:${stage} ${JSON.stringify(note).replace(/[<>]|-(?=-)/g, escaped)} -->\n${body}`;
}

/** Anyone can copy a marker, so the caller must know the author. It must also check the shape. */
export function noteIn(stage: Stage, body: string): object | undefined {
  const json = new RegExp(`^<!-- proofgate:${stage} (\\{.*?\\}) -->`).exec(body)?.[1];
  try {
    return json ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}
