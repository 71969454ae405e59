/** Tells the labels that triage may change from those on which someone else has had the last word. */

/** What triage noted of its own changes. With a personal token, the login alone does not tell it from that person. */
export interface OwnChanges {
  added: string[];
  removed: string[];
}

export interface History {
  author: string;
  open: boolean;
  labels: string[];
  /** Oldest first. */
  events: { event: string; actor: string; label?: string }[];
  ownLogin: string;
  own: OwnChanges;
}

/** `author` includes an issue form's labels. `refused` is a label that someone else took off. */
export type Standing = 'absent' | 'own' | 'author' | 'other' | 'refused';

export const noHistory: History = {
  author: '',
  open: true,
  labels: [],
  events: [],
  ownLogin: '',
  own: { added: [], removed: [] },
};

export function standingOf(name: string, { author, labels, events, ownLogin, own }: History): Standing {
  const same = (other?: string) => other?.toLowerCase() === name.toLowerCase();
  const last = events.findLast(({ label }) => same(label));
  if (!labels.some(same)) {
    const byTriage = last?.actor === ownLogin && own.removed.some(same);
    return last?.event === 'unlabeled' && !byTriage ? 'refused' : 'absent';
  }
  // A label that was noted as removed is still there if that run was cut short.
  if (last?.actor === ownLogin && [...own.added, ...own.removed].some(same)) return 'own';
  return last?.actor === author ? 'author' : 'other';
}
