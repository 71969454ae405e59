import type { TestCommand } from './test-command.ts';

/** A way to start an app, worked out from its files. */
export interface Stack {
  kind: 'django' | 'rails' | 'go' | 'next' | 'vite' | 'node' | 'front-and-api' | 'compose' | 'static' | 'unknown';
  /** As in "Found a Django project". */
  description: string;
  app: { setup?: string; start?: string; url?: string; timeout?: string; env?: Record<string, string> };
  services?: Record<string, { start: string; port?: number; env?: Record<string, string> }>;
  database?: string;
  /** The attribute that its pages name elements by, if that is not the usual one. */
  testId?: string;
  tests?: TestCommand;
  /** Reasons to write above keys of `app`. */
  comments?: Partial<Record<keyof Stack['app'], string>>;
  entrance: Entrance;
  /** Django's settings module, which a generated one wraps. */
  djangoSettings?: string;
  /** Workflow steps that install what GitHub's Ubuntu runner lacks. */
  runtime?: WorkflowStep[];
  /** What could not be settled from the files. */
  notes?: string[];
}

/** What the first spec asks for. `any` is for an app with no known route, which may well answer 404. */
export interface Entrance {
  kind: 'page' | 'endpoint' | 'any';
  path: string;
}

export type WorkflowStep = { run: string } | { uses: string; with?: Record<string, string> };

export const frontPage: Entrance = { kind: 'page', path: '/' };

export const scratchFile = '${scratch}/app.db';

export const ownDatabaseNote =
  'The app seems to use a database, and will open the one that its own settings name. Before a scenario changes data, give it a throwaway one under "app.env", and set "database".';
