/** Where a live-looking credential is, and of what kind. Never its value. */
export interface Leak {
  /** Such as "github". */
  kind: string;
  /** In a file of the project, by its path from the config. */
  file?: string;
  line?: number;
  /** In what the app served. */
  url?: string;
  /** Which of its kind it is in that place, counted from 1, since lines move. */
  nth: number;
  /** The change under test brings it. */
  isNew?: true;
}
