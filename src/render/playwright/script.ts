import type { Config } from '../../config/load.ts';
import type { StepRecord } from '../../core/record.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import { call, Identifiers, Unrenderable } from './code.ts';
import { type Helper, helpers } from './fixtures.ts';
import { Values } from './values.ts';

export interface Project {
  config: Config;
  variables: Record<string, string>;
  /** The real config is not at hand, so what only it could tell is taken on trust. */
  assumed?: boolean;
}

export interface Actor {
  name: string;
  /** From `Use header` and `Use login`: names in lower case, and code. */
  headers: Map<string, string>;
  /** The step before which responses are too old for a `Wait for response`. */
  lastAction?: { lines: string[]; navigates: boolean };
}

/** One step while it is rendered. */
export interface Turn {
  script: Script;
  step: RunnableStep;
  /** What the rehearsal saw, if the step passed there. */
  passed?: StepRecord;
  later: Step[];
}

/** What an expectation on "the last …" reads, as code. */
interface Latest {
  response?: { code: string; live: boolean } | 'unknown';
  query?: string;
  email?: string;
  command?: string;
  download?: string;
}

const types = {
  query: 'Rows',
  email: 'Email',
  command: 'Finished',
  download: 'SavedFile',
  response: 'Answer',
} as const;

/** The state of one test while it is written: its imports, declarations and actors. */
export class Script {
  readonly project: Project;
  readonly usesBrowser: boolean;
  readonly checksCookies: boolean;
  readonly identifiers = new Identifiers(Object.values(helpers).flat());
  readonly values = new Values(this);
  readonly imports = new Set<string>();
  /** Playwright's fixtures, which the test takes as parameters. */
  readonly parameters = new Set<string>();
  readonly declarations: string[] = [];
  /** What goes above the test. */
  readonly preamble: string[] = [];
  stepsBegun = 0;
  readonly last: Latest = {};
  actor: Actor = { name: '', headers: new Map() };
  readonly #actors = new Map([['', this.actor]]);
  readonly #declared = new Map<string, string>();

  constructor(project: Project, needs: Pick<Script, 'usesBrowser' | 'checksCookies'>) {
    this.project = project;
    this.usesBrowser = needs.usesBrowser;
    this.checksCookies = needs.checksCookies;
  }

  use(helper: Helper): string {
    this.imports.add(helper);
    return helper;
  }

  call(helper: Helper, ...args: (string | undefined)[]): string {
    return call(this.use(helper), ...args);
  }

  /** Declares something at the top of the test, the first time that it is asked for. */
  once(key: string, name: string, declaration: (identifier: string) => string): string {
    const known = this.#declared.get(key);
    if (known) return known;
    const identifier = this.identifiers.fresh(name);
    this.#declared.set(key, identifier);
    this.declarations.push(declaration(identifier));
    return identifier;
  }

  /** The variable that holds the last result of a kind. */
  keep(kind: keyof typeof types): string {
    this.imports.add(types[kind]);
    const name = { query: 'rows', email: 'mail', command: 'command', download: 'file', response: 'response' }[kind];
    const identifier = this.once(`last ${kind}`, name, (variable) => `let ${variable}: ${types[kind]};`);
    if (kind === 'response') this.last.response = { code: identifier, live: false };
    else this.last[kind] = identifier;
    return identifier;
  }

  latest(kind: Exclude<keyof Latest, 'response'>): string {
    const code = this.last[kind];
    if (!code) throw new Unrenderable(`no step before it gives the ${kind} that it reads`);
    return code;
  }

  get response(): { code: string; live: boolean } {
    const { response } = this.last;
    if (!response) throw new Unrenderable('no step before it gives the response that it reads');
    if (response === 'unknown')
      throw new Unrenderable('it could mean either of two responses. Put a "Wait for response" before it');
    return response;
  }

  actAs(name: string): void {
    this.actor = this.#actors.get(name) ?? { name, headers: new Map() };
    this.#actors.set(name, this.actor);
  }

  /** The current actor's page, or their request context in a test with no browser. */
  get page(): string {
    const { name } = this.actor;
    const own = this.usesBrowser ? 'page' : 'request';
    this.parameters.add(name === '' ? own : this.usesBrowser ? 'newPage' : 'playwright');
    if (name === '') return own;
    const opens = this.usesBrowser ? 'newPage()' : 'playwright.request.newContext()';
    return this.once(`actor ${name}`, name, (identifier) => `const ${identifier} = await ${opens};`);
  }

  /** The same, where a new tab may take its place. */
  get changingPage(): string {
    const { page, declarations } = this;
    const at = declarations.indexOf(`const ${page} = await newPage();`);
    if (at >= 0) declarations[at] = `let ${page} = await newPage();`;
    return page;
  }

  get request(): string {
    return this.usesBrowser ? `${this.page}.request` : this.page;
  }

  /** The current actor's HTTP answers, for the cookies that they set. */
  get answers(): string {
    this.imports.add('Answer');
    return this.once(`answers ${this.actor.name}`, 'answers', (identifier) => `const ${identifier}: Answer[] = [];`);
  }

  get inbox(): string {
    if (!this.project.config.inbox.startsWith('builtin'))
      throw new Unrenderable('a test reads the built-in inbox, and not Mailpit');
    return this.once('inbox', 'inbox', (identifier) => `const ${identifier} = ${this.call('openInbox')};`);
  }
}

/** The step's `within`, as code. */
export function timeoutOf({ step }: Turn): string | undefined {
  return step.within === undefined ? undefined : String(step.within);
}
