import { noteBinding, type PageNote } from './api.ts';

/** A tab that has just opened gets the binding a moment after its first frames. */
export function tell(note: PageNote, framesLeft = 600): void {
  const binding = Reflect.get(globalThis, noteBinding) as ((json: string) => void) | undefined;
  if (binding) binding(JSON.stringify(note));
  else if (framesLeft > 0) requestAnimationFrame(() => tell(note, framesLeft - 1));
}
