/** What doctor says of one thing. */
export interface Diagnosis {
  status: 'ok' | 'note' | 'problem' | 'not-checked';
  detail: string;
  fix?: string;
  /** Log lines, or further problems. */
  log?: string[];
}

export interface Check extends Diagnosis {
  name: string;
}

export const ok = (detail: string): Diagnosis => ({ status: 'ok', detail });
export const note = (detail: string, fix: string): Diagnosis => ({ status: 'note', detail, fix });
export const notChecked = (detail: string): Diagnosis => ({ status: 'not-checked', detail });
