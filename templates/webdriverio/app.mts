// What a test does to the app, and expects of it. The session starts when it is first needed.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
// @ts-expect-error: only the project that runs this test has the package.
import { remote } from 'webdriverio';
import { sessionCapabilities } from './capabilities.mts';
import { type Comparison, holds, isAbsence, pattern } from './comparisons.mts';
import { Device, type Measure, type Remote, several, type Touch, Unmet } from './device.mts';
import { describeElement } from './screen.mts';
import { settings } from './settings.mts';
import { locatorOf, type Target } from './targets.mts';
import { Values } from './values.mts';

/** In milliseconds. */
interface Timing {
  within?: number;
  throughout?: number;
}

type Driver = Remote & { deleteSession(): Promise<unknown>; takeScreenshot(): Promise<string> };

export class App {
  readonly values = new Values();
  #session: Promise<{ driver: Driver; device: Device }> | undefined;

  async open(): Promise<void> {
    const device = await this.#device();
    if (!device.touched || (await device.relaunch())) return;
    await this.close();
    await this.#device();
  }

  tap = (target: Target, timing?: Timing) => this.#touch(target, { kind: 'click' }, timing);
  longPress = (target: Target, timing?: Timing) => this.#touch(target, { kind: 'long-press' }, timing);
  fill = (target: Target, value: string, timing?: Timing) => this.#touch(target, { kind: 'fill', value }, timing);
  back = async () => (await this.#device()).back();
  screenshot = async () => (await this.#started()).driver.takeScreenshot();

  expectState(target: Target, state: 'visible' | 'hidden' | 'enabled' | 'disabled', timing: Timing = {}) {
    const locator = locatorOf(target);
    return this.#settle({ ...timing, absence: state === 'hidden' }, async (device) => {
      const found = (await device.find(locator)).map(({ element }) => element);
      const [first] = found;
      if (!first) return state !== 'hidden' && `Nothing visible matches ${locator.description}`;
      if (state === 'visible' || state === 'hidden')
        return state === 'hidden' && `${describeElement(first)} is visible`;
      if (found.length > 1) return several(locator.description, found);
      return first.enabled !== (state === 'enabled') && `${describeElement(first)} is not ${state}`;
    });
  }

  /** Resolves to what was read. */
  async expect(measure: Measure | 'count', target: Target, comparison: Comparison, timing: Timing = {}) {
    const locator = locatorOf(target);
    const exactCount = measure === 'count' && comparison[0] === 'is';
    let value: string | number | undefined;
    await this.#settle({ ...timing, absence: isAbsence(comparison), exactCount }, async (device) => {
      const found = await device.find(locator, measure === 'count' ? undefined : measure);
      const elements = found.map(({ element }) => element);
      if (measure !== 'count' && found.length > 1) return several(locator.description, elements);
      value = measure === 'count' ? found.length : found[0]?.value;
      const actual = JSON.stringify(value) ?? 'missing';
      return !holds(measure, value, comparison) && `The ${measure} of ${locator.description} is ${actual}`;
    });
    return String(value);
  }

  /** With a pattern, its first group or its whole match. */
  async read(measure: Measure | 'count', target: Target, matching?: string, timing?: Timing): Promise<string> {
    const text = await this.expect(measure, target, matching ? ['matches', matching] : ['exists'], timing);
    const match = matching && pattern(matching).exec(text);
    return match ? (match[1] ?? match[0]) : text;
  }

  expectTapTargets(pixels: number, scope?: Target, timing: Timing = {}) {
    return this.#settle({ ...timing, absence: true }, async (device) => {
      const targets = await device.tapTargets(scope && locatorOf(scope));
      if (targets.length === 0) return 'There is no tap target to measure';
      return targets
        .filter(({ width, height }) => Math.min(width, height) < pixels)
        .map(({ element, width, height }) => `${describeElement(element)} is ${width} x ${height} px`)
        .join('. ');
    });
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.then(({ driver }) => driver.deleteSession()).catch(() => {});
  }

  async #touch(target: Target, touch: Touch, { within = settings.timeouts.step }: Timing = {}): Promise<void> {
    await (await this.#device()).touch(locatorOf(target, touch.kind === 'fill'), touch, within);
  }

  /** Looks until nothing is wrong. An absence or an exact count can be true too early, so it must outlast a quiet period. */
  async #settle(
    { within, throughout = 0, absence, exactCount }: Timing & { absence: boolean; exactCount?: boolean },
    problemOn: (device: Device) => Promise<string | false>,
  ): Promise<void> {
    const device = await this.#device();
    const { step, quiet } = settings.timeouts;
    const deadline = performance.now() + Math.max(within ?? step, quiet);
    let heldSince: number | undefined;
    for (; ; await sleep(100)) {
      const isQuiet = !(absence || exactCount) || (await device.idleMs()) >= quiet;
      const problem = await problemOn(device);
      const now = performance.now();
      if (problem) {
        const broke = throughout > 0 && (heldSince !== undefined || (absence && within === undefined));
        if (broke || now > deadline) throw new Unmet(problem);
        continue;
      }
      heldSince ??= now;
      if (now - heldSince >= throughout && (isQuiet || now > deadline)) return;
    }
  }

  async #device(): Promise<Device> {
    return (await this.#started()).device;
  }

  #started() {
    this.#session ??= this.#connect().then((driver) => ({ driver, device: new Device(driver) }));
    return this.#session;
  }

  async #connect(): Promise<Driver> {
    const { protocol, hostname, port, pathname } = new URL(process.env.QA_APPIUM_URL || settings.server);
    const root = process.env.QA_ROOT ?? path.resolve(import.meta.dirname, settings.root);
    return remote({
      ...{ protocol: protocol.slice(0, -1), hostname, path: pathname },
      port: Number(port || (protocol === 'https:' ? 443 : 80)),
      capabilities: sessionCapabilities(settings.capabilities, root, this.values.fill),
      // A tap that is sent again is another tap.
      connectionRetryCount: 0,
      connectionRetryTimeout: settings.timeouts.command,
      logLevel: 'silent',
    });
  }
}
