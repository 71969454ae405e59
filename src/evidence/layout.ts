import path from 'node:path';
import { changesFolder } from '../core/change.ts';
import { routeOf } from '../core/page.ts';
import type { ScenarioType } from '../core/result.ts';
import { suitesFolder } from '../core/suite.ts';
import { cut } from '../core/text/wording.ts';

/** Outside the proof, since a trace cannot be redacted and so is never uploaded. */
export const traceFolder = '.proofgate/traces';
export const defaultOut = '.proofgate/verification';

export const proofFiles = {
  markdown: 'proof-report.md',
  html: 'proof-report.html',
  result: 'result.json',
  record: 'observations.json',
  manifest: 'manifest.json',
  junit: 'junit.xml',
  log: 'app.log',
} as const;

/** Safe on every file system and in an artifact, which refuses `: " < > | * ?`. */
export function fileName(text: string, fallback = 'unnamed'): string {
  const name = text.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^[-.]+|[-.]+$/g, '');
  return cut(name, 60) || fallback;
}

/** Hands out names, numbering any that is asked for twice. Some file systems ignore case. */
export class Names {
  readonly #taken: Set<string>;

  constructor(reserved: string[] = []) {
    this.#taken = new Set(reserved);
  }

  take(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.#taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
}

export const preconditionFolder = 'precondition';

/** A spec's folder is its file's name; where names clash, as `spec.md` does, its parent's name comes first. */
export function specFolders(specPaths: string[]): string[] {
  const stem = (file: string) => path.basename(file, path.extname(file));
  const clashes = Map.groupBy(specPaths, stem);
  const names = new Names([preconditionFolder, changesFolder, suitesFolder, ...Object.values(proofFiles)]);
  return specPaths.map((file) => {
    const parent = (clashes.get(stem(file))?.length ?? 0) > 1 ? `${path.basename(path.dirname(file))}-` : '';
    return names.take(fileName(parent + stem(file), 'spec'));
  });
}

/** Where one attempt's evidence goes. */
export class AttemptFiles {
  readonly #spec: string;
  readonly #scenario: string;
  readonly #names = new Names();

  constructor(specFolder: string, scenarioName: string, attempt: number) {
    this.#spec = specFolder;
    this.#scenario = attempt === 1 ? scenarioName : `${scenarioName}-attempt-${attempt}`;
  }

  transcript(type: ScenarioType): string {
    if (type === 'ui') return this.ui('steps.txt');
    return type === 'mail' ? this.mail('messages.txt') : `${this.#spec}/${type}/${this.#scenario}.txt`;
  }

  ui(name: string): string {
    return `${this.#spec}/ui/${this.#scenario}/${name}`;
  }

  mail(name: string): string {
    return `${this.#spec}/mail/${this.#scenario}/${name}`;
  }

  /** A name that this attempt has not used. */
  unique(name: string): string {
    return this.#names.take(fileName(name));
  }
}

export function pageName(url: string): string {
  return fileName(routeOf(url).replaceAll(':id', 'id'), 'home');
}
