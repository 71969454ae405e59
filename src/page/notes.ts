import { noteBinding, type PageNote } from './api.ts';

export function tell(note: PageNote): void {
  (Reflect.get(globalThis, noteBinding) as ((json: string) => void) | undefined)?.(JSON.stringify(note));
}
