import { hasVpn, parseProxy, type RegionSettings } from '../config/regions.ts';
import { BlockedError, messageOf, type Place } from '../core/errors.ts';
import { didYouMean } from '../core/suggestion.ts';
import type { Environment } from './environment.ts';
import type { Exit } from './exit.ts';
import type { RunContext } from './run-context.ts';
import { Vpn } from './vpn.ts';

export interface Region {
  name: string;
  settings: RegionSettings;
  exit?: Exit;
}

/** After a `down` that failed, nobody knows where the rest of the run's traffic would come from. */
const stranded = new WeakMap<RunContext['config'], BlockedError>();

/** The regions that one attempt has entered. */
export class Regions {
  readonly #run: RunContext;
  readonly #environment: Environment;
  readonly #entered = new Map<string, Region>();
  #vpn: Vpn | undefined;
  #unentered: unknown;

  constructor(run: RunContext, environment: Environment) {
    this.#run = run;
    this.#environment = environment;
  }

  get used(): boolean {
    return this.#entered.size > 0;
  }

  /** Why what the attempt saw may be the doing of a proxy, and not of the app. */
  get fault(): BlockedError | undefined {
    const region = [...this.#entered.values()].find(({ exit }) => exit?.fault);
    return region && this.#unusable(region.name, region.exit?.fault ?? '');
  }

  async enter(name: string, place: Place): Promise<Region> {
    try {
      const region = this.#entered.get(name) ?? (await this.#open(name, place));
      this.#entered.set(name, region);
      await region.exit?.examine();
      if (this.fault) throw this.fault;
      return region;
    } catch (error) {
      this.#unentered ??= error;
      throw error;
    }
  }

  /** Throws unless traffic would come from this region, or from this machine for none. The clean-up is no exception. */
  checkWayFrom(name: string | undefined, place: Place): void {
    const problem = this.#unentered ?? stranded.get(this.#run.config);
    if (problem) throw problem;
    if (!this.#vpn || this.#vpn.region === name) return;
    throw new BlockedError(
      'region',
      `The VPN of the region "${this.#vpn.region}" carries all of this machine's traffic, so nobody can be elsewhere until the scenario ends.`,
      { place },
    );
  }

  /** After a failure: a proxy that died or hung under a request looks like an app that did. */
  async examine(): Promise<void> {
    await Promise.all([...this.#entered.values()].map(({ exit }) => exit?.examine()));
  }

  /** Gives the reason if a VPN may still be up. */
  async leave(): Promise<BlockedError | undefined> {
    const [regions, vpn] = [[...this.#entered.values()], this.#vpn];
    this.#entered.clear();
    this.#vpn = undefined;
    await Promise.all(regions.map(({ exit }) => exit?.close()));
    try {
      await vpn?.down();
      return undefined;
    } catch (error) {
      const problem = error instanceof BlockedError ? error : new BlockedError('region', messageOf(error));
      stranded.set(this.#run.config, problem);
      return problem;
    }
  }

  async #open(name: string, place: Place): Promise<Region> {
    const { regions } = this.#run.config;
    const settings = Object.hasOwn(regions, name) ? regions[name] : undefined;
    if (!settings)
      throw new BlockedError('region', `There is no region "${name}".${didYouMean(name, Object.keys(regions))}`, {
        place,
      });
    this.checkWayFrom(name, place);
    if (hasVpn(settings)) {
      this.#vpn = new Vpn(name, this.#run, this.#environment);
      await this.#vpn.up();
    }
    return { name, settings, exit: settings.proxy ? await this.#exit(name, settings.proxy) : undefined };
  }

  async #exit(name: string, template: string): Promise<Exit> {
    const { config, redactor } = this.#run;
    const proxy = parseProxy(this.#environment.placeholders.address(template));
    if (!proxy) throw this.#unusable(name, '"proxy" is not an http, https or socks5 address');
    redactor.learnUrl(proxy.href);
    const { Exit } = await import('./exit.ts');
    return new Exit(proxy, this.#environment, config['step-timeout']);
  }

  #unusable(name: string, problem: string): BlockedError {
    const place = this.#run.config.locate('regions', name, 'proxy');
    return new BlockedError('region', `The region "${name}" cannot be used: its ${problem}.`, { place });
  }
}
