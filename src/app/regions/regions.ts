import type { AppConfig } from '../../config/app-config.ts';
import { hasVpn, parseProxy } from '../../config/app-config.ts';
import { BlockedError, messageOf, type Place } from '../../core/errors.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import type { Region, Regions as RegionsOfScenario } from '../../runtime/surroundings.ts';
import type { Environment } from '../environment.ts';
import type { RegionProxy } from './region-proxy.ts';
import { Vpn } from './vpn.ts';

type EnteredRegion = Region & { proxy?: RegionProxy };

/** After a `down` that failed, nobody knows where the rest of the run's traffic would come from. */
const stranded = new WeakMap<AppConfig, BlockedError>();

/** The regions that one attempt has entered. */
export class Regions implements RegionsOfScenario {
  readonly #environment: Environment;
  readonly #entered = new Map<string, EnteredRegion>();
  #vpn: Vpn | undefined;
  #unentered: unknown;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  get used(): boolean {
    return this.#entered.size > 0;
  }

  /** Why what the attempt saw may be the doing of a proxy, and not of the app. */
  get fault(): BlockedError | undefined {
    const region = [...this.#entered.values()].find(({ proxy }) => proxy?.fault);
    return region && this.#unusable(region.name, region.proxy?.fault ?? '');
  }

  async enter(name: string, place?: Place): Promise<Region> {
    try {
      const region = this.#entered.get(name) ?? (await this.#open(name, place));
      this.#entered.set(name, region);
      await region.proxy?.examine();
      if (this.fault) throw this.fault;
      return region;
    } catch (error) {
      this.#unentered ??= error;
      throw error;
    }
  }

  /** Throws unless traffic would come from this region, or from this machine for none. The clean-up is no exception. */
  checkWayFrom(name: string | undefined, place?: Place): void {
    const problem = this.#unentered ?? stranded.get(this.#environment.options.config);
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
    await Promise.all([...this.#entered.values()].map(({ proxy }) => proxy?.examine()));
  }

  /** Gives the reason if a VPN may still be up. */
  async leave(): Promise<BlockedError | undefined> {
    const [regions, vpn] = [[...this.#entered.values()], this.#vpn];
    this.#entered.clear();
    this.#vpn = undefined;
    await Promise.all(regions.map(({ proxy }) => proxy?.close()));
    try {
      await vpn?.down();
      return undefined;
    } catch (error) {
      const problem = error instanceof BlockedError ? error : new BlockedError('region', messageOf(error));
      stranded.set(this.#environment.options.config, problem);
      return problem;
    }
  }

  async #open(name: string, place?: Place): Promise<EnteredRegion> {
    const { regions } = this.#environment.options.config;
    const settings = Object.hasOwn(regions, name) ? regions[name] : undefined;
    if (!settings)
      throw new BlockedError('region', `There is no region "${name}".${didYouMean(name, Object.keys(regions))}`, {
        place,
      });
    this.checkWayFrom(name, place);
    if (hasVpn(settings)) {
      this.#vpn = new Vpn(name, this.#environment);
      await this.#vpn.up();
    }
    const { locale, timezone, location, proxy } = settings;
    return { name, locale, timezone, location, proxy: proxy ? await this.#proxyOf(name, proxy) : undefined };
  }

  async #proxyOf(name: string, template: string): Promise<RegionProxy> {
    const { config, redactor } = this.#environment.options;
    const proxy = parseProxy(this.#environment.placeholders.address(template));
    if (!proxy) throw this.#unusable(name, '"proxy" is not an http, https or socks5 address');
    redactor.learnUrl(proxy.href);
    const { RegionProxy } = await import('./region-proxy.ts');
    return new RegionProxy(proxy, this.#environment, config['step-timeout']);
  }

  #unusable(name: string, problem: string): BlockedError {
    const place = this.#environment.options.config.locate('regions', name, 'proxy');
    return new BlockedError('region', `The region "${name}" cannot be used: its ${problem}.`, { place });
  }
}
