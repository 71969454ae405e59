/** Opens the pages that an input's pages link to, as each of its actors. */

import type { InputRun, Moment } from '../../core/comparison.ts';
import { pathOf } from '../../core/page.ts';
import { oneLine } from '../../core/text/wording.ts';
import type { Actor } from '../../runtime/actor.ts';
import { mentionsSigningOut } from '../../runtime/http/links.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import { namesWhatRulesForbid } from '../../spec/variations.ts';
import { callFrom } from './calls.ts';
import { momentName } from './input.ts';
import type { Observer } from './observer.ts';
import type { Stage } from './stage.ts';

export interface Link {
  url: string;
  text: string;
}

/** Pages are opened for each kind of person, and further ones only fetched. */
const most = { pagesOfPattern: 2, pages: 30, fetchesOfPattern: 20, fetches: 150, depth: 3 };
const destroys =
  /(?<![a-z])(delete|destroy|remove|unsubscribe|cancel|revoke|deactivate|disable|reset|purge|clear|empty|wipe|erase|discard|leave|trash|ban|shutdown|restart)(?![a-z])/i;
const isFile = /\.(?!html?$|php$|aspx?$|jsp$)[a-z\d]{2,4}$/i;

export class Crawl {
  /** How many links were left alone for each reason. */
  readonly passedOver = { unsafe: new Set<string>(), beyondLimit: new Set<string>() };
  readonly #stage: Stage;
  readonly #rules: string;
  readonly #visited = new Set<string>();
  readonly #counts = new Map<string, number>();

  /** `rules` is what the journeys say must never be touched. */
  constructor(stage: Stage, rules: string) {
    this.#stage = stage;
    this.#rules = rules;
  }

  async follow(links: Link[], run: InputRun, visit: { state: ScenarioState; observer: Observer; actor: Actor }) {
    const stage = this.#stage;
    const { kind } = stage.people.senderOf(visit.actor);
    const queue = links.map((link) => ({ ...link, depth: 1 }));
    for (const link of queue) {
      if (stage.isOutOfTime || stage.environment.ending) return;
      const url = link.url.replace(/#(?![/!]).*/, '');
      const way = this.#wayTo({ ...link, url }, kind, queue);
      if (!way) continue;
      const name = `${kind} ${stage.routeOf(url)}`;
      const key = `${name} ${run.moments.filter((moment) => moment.key.startsWith(`${name} `)).length + 1}`;
      const place = {
        key,
        afterSteps: run.steps.length,
        followedBy: `Open ${pathOf(url)}`,
        link: stage.people.masked(oneLine(link.text)),
      };
      if (way === 'fetch') {
        run.moments.push({ ...place, ...(await this.#fetch(url, visit.actor)) });
        continue;
      }
      const browser = await visit.state.browser();
      await browser.navigation.open(url, stage.run.config['step-timeout']).catch(() => {});
      browser.takeRefusal();
      const seen = await visit.observer.look(momentName(run.key, key), { page: 'both-widths', stores: false });
      run.moments.push({ ...place, ...seen });
      const further = link.depth < most.depth ? await linksOn(visit.actor) : [];
      queue.push(...further.map((one) => ({ ...one, depth: link.depth + 1 })));
    }
  }

  async #fetch(url: string, actor: Actor): Promise<Omit<Moment, 'key' | 'afterSteps'>> {
    const stage = this.#stage;
    const person = stage.people.senderOf(actor);
    const request = stage.people.as(person, { method: 'GET', url, headers: [['Accept', 'text/html,*/*']] });
    return { calls: [callFrom(stage, person, await stage.send(request))], mails: [], errors: [], views: [] };
  }

  #wayTo({ url, text }: Link, kind: string, others: Link[]): 'open' | 'fetch' | undefined {
    const stage = this.#stage;
    if (!stage.environment.isApp(url) || this.#visited.has(`${kind} ${url}`)) return undefined;
    this.#visited.add(`${kind} ${url}`);
    const [path, route] = [pathOf(url), stage.routeOf(url)];
    const words = `${path.replace(/([a-z])([A-Z])/g, '$1 $2')} ${text}`;
    if (
      mentionsSigningOut.test(words) ||
      destroys.test(words) ||
      namesWhatRulesForbid([path, oneLine(text)], this.#rules)
    ) {
      this.passedOver.unsafe.add(route);
      return undefined;
    }
    const pattern = patternAmong(
      route,
      others.map((other) => stage.routeOf(other.url)),
    );
    const hasRoom = (what: 'pages' | 'fetches') => {
      const keys = [`${what} ${kind}`, `${what} ${kind} ${pattern}`];
      const [all = 0, alike = 0] = keys.map((key) => this.#counts.get(key) ?? 0);
      if (all >= most[what] || alike >= most[`${what}OfPattern`]) return false;
      for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
      return true;
    };
    if (!isFile.test(route) && hasRoom('pages')) return 'open';
    if (hasRoom('fetches')) return 'fetch';
    this.passedOver.beyondLimit.add(route);
    return undefined;
  }
}

/** Many long names under one folder are records, such as the slugs of stories. A few short ones are sections. */
function patternAmong(route: string, routes: string[]): string {
  const folderOf = (path: string) => path.replace(/[^/]+\/?$/, '');
  const siblings = new Set(routes.filter((other) => folderOf(other) === folderOf(route)));
  const slugs = [...siblings].filter((other) => /[-_][^/]*$/.test(other));
  return folderOf(route) !== '/' && slugs.length > 3 ? `${folderOf(route)}*` : route;
}

/** The actor's page, and the links on it. */
export async function linksOn({ browser }: Actor): Promise<Link[]> {
  const tab = browser?.hung ? undefined : browser?.page;
  return tab && !tab.isEmail ? await tab.call('links').catch(() => []) : [];
}
