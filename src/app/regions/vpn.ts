import { BlockedError } from '../../core/errors.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Environment } from '../environment.ts';
import { describeExit, type ProcessTree } from '../process-tree.ts';

/** The `up` and `down` commands of a region, for one attempt. */
export class Vpn {
  readonly region: string;
  readonly #environment: Environment;
  readonly #trees: ProcessTree[] = [];
  #up: Promise<void> | undefined;

  constructor(region: string, environment: Environment) {
    this.region = region;
    this.#environment = environment;
  }

  up(): Promise<void> {
    this.#up ??= this.#command('up', this.#environment.options.signal);
    return this.#up;
  }

  /** Runs after a failed or cancelled `up` too, which may have got halfway. Throws if the VPN may still be up. */
  async down(): Promise<void> {
    const [up] = await Promise.allSettled([this.#up]);
    try {
      await this.#command('down', new AbortController().signal);
    } catch (error) {
      // Many a `down` fails when there is nothing to take down.
      if (up.status === 'fulfilled') throw error;
    } finally {
      await Promise.all(this.#trees.map((tree) => tree.stop()));
    }
  }

  async #command(key: 'up' | 'down', signal: AbortSignal): Promise<void> {
    const { config } = this.#environment.options;
    const { app, placeholders } = this.#environment;
    const script = config.regions[this.region]?.[key];
    if (script === undefined) return;
    const timeoutMs = config['command-timeout'];
    const { observation, timedOut, tree } = await app.run(placeholders.command(script), timeoutMs, signal);
    this.#trees.push(tree);
    if (observation.exitCode === 0) return;
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    const state = key === 'up' ? 'cannot be used' : 'may still have its VPN up';
    throw new BlockedError(
      'region',
      `The region "${this.region}" ${state}: "${key}" ${outcome}. Run it by hand to see why.`,
      {
        place: config.locate('regions', this.region, key),
        log: observation.output.split('\n').filter(Boolean).slice(-20),
      },
    );
  }
}
