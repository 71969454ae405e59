export const pointKinds = ['contradiction', 'boundary', 'failure', 'permission', 'conflict'] as const;

/** A model's advice on a spec. Code has found each quote at its place. */
export interface ReviewPoint {
  kind: (typeof pointKinds)[number];
  message: string;
  quotes: { file: string; line: number; text: string }[];
  /** A line to add to the spec. */
  criterion: string;
}
