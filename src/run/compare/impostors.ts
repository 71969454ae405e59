/** Sends what one person sent again, as nobody and as other people. */

import type { InputRun } from '../../core/comparison.ts';
import { type HttpRequest, isRead } from '../../core/observation.ts';
import { fieldsIn, isPasswordName } from '../../core/text/exposures.ts';
import { mentionsSigningOut } from '../../runtime/http/links.ts';
import { namesWhatRulesForbid } from '../../spec/variations.ts';
import { callFrom, nameOfRequest } from './calls.ts';
import type { Input } from './input.ts';
import type { Observer } from './observer.ts';
import { bodyText, nobody, type Person } from './people.ts';
import type { Stage } from './stage.ts';

const most = { others: 4, readsOfRoute: 2 };

/** Signing in or out as another would change who they are. */
export function changesSession(name: string, request?: HttpRequest): boolean {
  const hasPassword = request !== undefined && fieldsIn(bodyText(request)).some(([field]) => isPasswordName(field));
  const isSignIn =
    /(log|sign)[_-]?(in|on)|\/sessions?\/?$|\/(auth|token|refresh)\b/i.test(name) && !name.startsWith('GET');
  return isSignIn || mentionsSigningOut.test(name) || (hasPassword && !/^(PUT|PATCH)|admin|users/.test(name));
}

export const usesUp = (write: string) => /delete|remove|destroy/i.test(write);

interface Read {
  request: HttpRequest;
  owner: Person;
  run: InputRun;
  key: string;
  triedBy: Set<Person>;
}

export class Impostors {
  readonly #stage: Stage;
  readonly #rules: string;
  readonly #reads: Read[] = [];
  readonly #counts = new Map<string, number>();

  constructor(stage: Stage, rules: string) {
    this.#stage = stage;
    this.#rules = rules;
  }

  /** Keeps the reads that worked, to be tried once more people have signed in. */
  noteReads(run: InputRun, requests: Observer['requests']): void {
    for (const { request, sender: owner, call } of requests) {
      const isKnown = this.#reads.some((read) => read.request.url === request.url && read.owner.kind === owner.kind);
      if (!isRead(request) || call.status >= 300 || isKnown || !this.#mayRepeat(request)) continue;
      const turn = this.#count(`${owner.kind} ${call.name}`);
      if (turn <= most.readsOfRoute)
        this.#reads.push({ request, owner, run, key: `${call.name} of ${owner.kind} ${turn}`, triedBy: new Set() });
    }
  }

  /** The owner reads again too: what the base shows them by now is no news when the change does. */
  async tryReads(only?: InputRun): Promise<void> {
    for (const read of this.#reads.filter(({ run }) => !only || run === only)) {
      const people = read.owner.since ? [read.owner, ...this.#others(read.owner)] : [nobody];
      for (const person of people.filter((one) => !read.triedBy.has(one))) {
        if (this.#stage.isOutOfTime || this.#stage.environment.ending) return;
        read.triedBy.add(person);
        await this.#try(read.run, read.key, person, read.request);
      }
    }
  }

  /**
   * For the base alone, so that nothing is compared. What it lists for everyone at an address without its query is
   * public, and a search that now finds it gives nothing away.
   */
  async tryWithoutQueries(only?: InputRun): Promise<void> {
    for (const { request, run } of this.#reads.filter((read) => !only || read.run === only)) {
      const [url = '', query] = request.url.split('?');
      if (!query || this.#stage.isOutOfTime || this.#stage.environment.ending) continue;
      const { calls } = await this.#try(run, `${url} with no query`, nobody, { ...request, url });
      // An error here must not make the change's errors at that address look known.
      if (!calls.some(({ status }) => status >= 200 && status < 300)) run.moments.pop();
    }
  }

  /** Called before the owner's own request goes, while there is still something to change or delete. */
  async tryWrite(
    run: InputRun,
    owner: Person,
    request: HttpRequest,
    afterSteps: number,
    { writes, isReversed }: NonNullable<Input['intrusion']>,
  ): Promise<void> {
    const name = nameOfRequest(this.#stage, request);
    const isDue = owner.since && writes.includes(`${owner.kind} ${name}`) && this.#mayRepeat(request);
    if (!isDue || this.#count(`${run.key} ${owner.kind} ${name}`) > 1) return;
    for (const person of isReversed ? this.#others(owner).toReversed() : this.#others(owner)) {
      await this.#stage.tables.takeWrites();
      const moment = await this.#try(run, `${name} of ${owner.kind}`, person, request, afterSteps);
      moment.writes = await this.#stage.tables.takeWrites();
      // The next would find nothing there, which is no refusal.
      const hasWorked =
        moment.calls.some(({ status }) => status < 300) || moment.writes?.some(({ action }) => action === 'delete');
      if (hasWorked && usesUp(name)) return;
    }
  }

  async #try(run: InputRun, key: string, person: Person, request: HttpRequest, afterSteps = run.steps.length) {
    const stage = this.#stage;
    const call = callFrom(stage, person, await stage.send(stage.people.as(person, request)));
    const moment: InputRun['moments'][number] = {
      key: `${key} as ${person.name}`,
      afterSteps,
      followedBy: call.curl,
      calls: [call],
      mails: [],
      errors: [],
      views: [],
    };
    run.moments.push(moment);
    return moment;
  }

  /** One of each kind comes before a second of any, and those who signed in before mere visitors. */
  #others(owner: Person): Person[] {
    const others = this.#stage.people.signedIn.filter((person) => person !== owner);
    const rank = (person: Person) =>
      others.filter(({ kind }) => kind === person.kind).indexOf(person) + (person.kind.startsWith('visitor') ? 1.5 : 0);
    return [nobody, ...others.toSorted((a, b) => rank(a) - rank(b)).slice(0, most.others)];
  }

  #mayRepeat(request: HttpRequest): boolean {
    const stage = this.#stage;
    return (
      stage.environment.isPartOfApp(request.url) &&
      !changesSession(nameOfRequest(stage, request), request) &&
      !namesWhatRulesForbid([new URL(request.url).pathname], this.#rules)
    );
  }

  #count(key: string): number {
    const turn = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, turn);
    return turn;
  }
}
