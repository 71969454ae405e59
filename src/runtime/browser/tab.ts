import { randomUUID } from 'node:crypto';
import type { CDPSession, Locator as Handle, Page, Response } from 'playwright-core';
import type { AuditedPage } from '../../audits/audit.ts';
import { imagesAudit } from '../../audits/images.ts';
import { tapTargetsAudit } from '../../audits/tap-targets.ts';
import type { Inspection } from '../../audits/visual.ts';
import { visualAudit } from '../../audits/visual.ts';
import { type Device, devices } from '../../core/device.ts';
import type { Box } from '../../core/page.ts';
import { inTime, sleep } from '../../core/system/waiting.ts';
import type { FoundElement, Property } from '../../page/api.ts';
import type { Screen } from '../../runtime/screen.ts';
import type { Locator } from '../../steps/locator.ts';
import { asActionError, isTransient } from './failure.ts';
import type { Probe, Readers } from './probe.entry.ts';
import { scripts } from './scripts.ts';
import { handedOver, locate, type Match, soughtBy } from './targets/locate.ts';
import { Assets } from './traffic/assets.ts';
import { isEmailPage } from './traffic/gate.ts';

/** What Chrome's tools call "Slow 4G", and Lighthouse applies to a phone. */
const slowNetwork = {
  offline: false,
  latency: 562.5,
  downloadThroughput: (1600 * 1000 * 0.9) / 8,
  uploadThroughput: (750 * 1000 * 0.9) / 8,
};

/** The part of the document that fills the screen's width. */
export interface Extent {
  width: number;
  height: number;
  screenHeight: number;
}

/** One page of the browser, as far as looking at it goes. */
export class Tab implements Screen, AuditedPage {
  readonly page: Page;
  readonly cdp: CDPSession;
  /** The response that brought the current document. */
  response: Response | undefined;
  /** Of the current document, in a session that keeps them. */
  assets = new Assets();
  slow = false;
  readonly #reads = new Set<(error: Error) => void>();
  #device: Device | undefined;
  /** Set while it has a width that is not its device's. */
  #width: number | undefined;
  /** Its layout has that width, and its window does not. */
  #isOnlyLaidOut = false;
  #masked = 0;
  #crashed = false;

  constructor(page: Page, cdp: CDPSession) {
    this.page = page;
    this.cdp = cdp;
    // A crashed page answers nothing, not even with an error.
    page.once('crash', () => {
      this.#crashed = true;
      for (const fail of this.#reads) fail(new Error('Target crashed'));
    });
  }

  get url(): string {
    return this.page.url();
  }

  get isEmail(): boolean {
    return isEmailPage(this.url);
  }

  get device(): Device {
    return this.#device ?? 'desktop';
  }

  get width(): number {
    return this.#width ?? devices[this.device].width;
  }

  get mobile(): boolean {
    return devices[this.device].mobile;
  }

  title(): Promise<string> {
    return this.#steadily(() => this.#evaluate<string>('document.title'));
  }

  find(locator: Locator, property?: Property): Promise<FoundElement[]> {
    const read = async () => {
      const match = await this.locate(locator);
      if (!match) return [];
      return locator.staysPut ? this.#describeView(match) : this.describe(match, property);
    };
    return this.#steadily(read, locator.description);
  }

  async #describeView(match: Match): Promise<FoundElement[]> {
    await this.call('awaitScrollEnd');
    const { found, isFramed } = await this.read(match.handle, 'describeView');
    return isFramed && !(await this.#isOnScreen(match)) ? found.map((one) => ({ ...one, states: [] })) : found;
  }

  async #isOnScreen({ handle }: Match): Promise<boolean> {
    const box = await handle.first().boundingBox({ timeout: 5000 });
    const [width, height] = await this.#evaluate<[number, number]>('[innerWidth, innerHeight]');
    return box !== null && box.x < width && box.y < height && box.x + box.width > 0 && box.y + box.height > 0;
  }

  /** Where it finds nothing, it scrolls to what may fade in, for the next look to find. */
  async locate(locator: Locator): Promise<Match | undefined> {
    const match = await locate(this.page, locator);
    if (!match && !locator.staysPut) await this.call('scrollToFaded', soughtBy(this.page, locator));
    return match;
  }

  /** Of the first match, on the screen of the whole page. */
  async boxOf(locator: Locator): Promise<Box | undefined> {
    const match = await locate(this.page, locator);
    return (
      (await match?.handle
        .first()
        .boundingBox({ timeout: 1000 })
        .catch(() => null)) ?? undefined
    );
  }

  /** Runs in each document that the tab loads from now on, before the page's own scripts. Gives the way to end that. */
  async runOnLoad(source: string): Promise<() => Promise<unknown>> {
    const { identifier } = await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source });
    return () => this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => {});
  }

  describe({ handle }: Match, property?: Property): Promise<FoundElement[]> {
    return this.read(handle, 'describe', property);
  }

  read<Name extends keyof Readers>(handle: Handle, reader: Name, detail?: unknown): Promise<ReturnType<Readers[Name]>> {
    const read = async () => {
      const token = randomUUID();
      const count = await handedOver(handle, token).count();
      const inPlace = (elements: Element[], [name, value]: readonly [Name, unknown]) =>
        Reflect.apply(__proofgate.readers[name as Name], null, [elements, value]);
      const handed = await this.call('readHanded', token, count, reader, detail);
      return handed ?? handle.evaluateAll(inPlace as (...args: unknown[]) => unknown, [reader, detail]);
    };
    return this.#steadily(read) as Promise<ReturnType<Readers[Name]>>;
  }

  stamp = () => this.call('stamp');

  assetsDigest = () => this.assets.digest();
  links = () => this.call('links');
  measure: AuditedPage['measure'] = ({ id }, ...args) => this.call('measure', id, ...args) as Promise<never>;

  async copy() {
    const copy = await this.call('copyPage');
    const source = copy?.hasScripts ? this.response?.text().catch(() => undefined) : undefined;
    return copy && source ? { ...copy, source: await inTime(source, 300, () => undefined) } : copy;
  }

  outline(scope?: Locator): Promise<string> {
    return this.#steadily(async () => {
      const handle = scope ? (await locate(this.page, scope))?.handle.first() : this.page.locator('body');
      return handle?.ariaSnapshot({ timeout: 5000 }) ?? `Nothing visible matches ${scope?.description}`;
    });
  }

  /** Undefined unless each locator finds exactly one element that the measurement applies to. */
  async inspect(kind: Inspection['kind'], target: Locator, other?: Locator) {
    const only = async (locator?: Locator) => {
      const handle = locator && (await locate(this.page, locator))?.handle;
      return handle && (await handle.count()) === 1 ? handle.elementHandle() : undefined;
    };
    const [first, second] = [await only(target), await only(other)];
    const measured = await first?.evaluate(
      (element, [audit, wanted, beside]) => __proofgate.measure(audit, wanted, element, beside),
      [visualAudit.id, kind, second] as const,
    );
    return measured as ReturnType<typeof visualAudit.inPage>;
  }

  async timing() {
    const { url, vitals, ageMs } = await this.call('timing');
    return { url, vitals, ageMs, slowNetwork: this.slow };
  }

  async tapTargets(scope?: Locator) {
    if (!scope) return this.measure(tapTargetsAudit);
    const read = async () => {
      const match = await locate(this.page, scope);
      return match ? this.read(match.handle, 'tapTargets') : [];
    };
    return this.#steadily(read, scope.description);
  }

  measureWithAxe: AuditedPage['measureWithAxe'] = ({ id }) =>
    this.#steadily(async () => {
      const frames = this.page.frames().slice(1);
      await this.#evaluate(scripts.axe());
      await Promise.allSettled(frames.map((frame) => inTime(frame.evaluate(scripts.axe()), 2000, () => undefined)));
      const hasFrames = frames.some((frame) => /^https?:|^about:srcdoc/.test(frame.url()));
      return this.#evaluate<never>(`__proofgate.measure(${JSON.stringify(id)}, ${hasFrames})`);
    });

  /** Through the protocol and not the context's options, which could not change while the page stays open. */
  async emulate(device: Device): Promise<void> {
    if (device === this.#device && this.#width === undefined) return;
    this.#width = undefined;
    const isFirst = this.#device === undefined;
    this.#device = device;
    const { width, height, mobile } = devices[device];
    const version = this.page.context().browser()?.version();
    const userAgent = `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version} ${device === 'phone' ? 'Mobile ' : ''}Safari/537.36`;
    await Promise.all([
      this.cdp.send('Emulation.setDeviceMetricsOverride', {
        width,
        height,
        mobile,
        deviceScaleFactor: 1,
        screenWidth: width,
        screenHeight: height,
      }),
      this.cdp.send('Emulation.setTouchEmulationEnabled', { enabled: mobile }),
      this.cdp.send('Emulation.setUserAgentOverride', { userAgent: mobile ? userAgent : '' }),
    ]);
    if (isFirst) return;
    await this.call('nextFrame');
    // The zoom of the last width would otherwise stay, where a page loaded at this width starts from its own.
    await this.cdp.send('Emulation.resetPageScaleFactor');
    await this.call('nextFrame');
  }

  async resize(width: number): Promise<void> {
    if (width === this.#width && !this.#isOnlyLaidOut) return;
    await this.#setWidth(width, false);
  }

  /** The window keeps its size and next to nothing is painted, which takes half the time of `resize`. */
  layOutAt(width: number): Promise<void> {
    return this.#setWidth(width, true);
  }

  async #setWidth(width: number, isOnlyLaidOut: boolean): Promise<void> {
    this.#width = width;
    this.#isOnlyLaidOut = isOnlyLaidOut;
    await this.cdp.send('Emulation.setDeviceMetricsOverride', {
      width,
      height: devices.desktop.height,
      mobile: false,
      deviceScaleFactor: 1,
      ...(isOnlyLaidOut && { dontSetVisibleSize: true, scale: 0.1 }),
    });
    await this.call('nextFrame');
  }

  press(key: string): Promise<void> {
    return this.page.keyboard.press(key);
  }

  async throttle(): Promise<void> {
    this.slow = true;
    await this.cdp.send('Network.enable');
    await this.cdp.send('Network.emulateNetworkConditions', slowNetwork);
  }

  async mask(secrets: string[]): Promise<void> {
    if (secrets.length === this.#masked) return;
    this.#masked = secrets.length;
    const source = scripts.mask(secrets);
    await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source,
      worldName: 'proofgate-mask',
      runImmediately: true,
    });
  }

  /** Scrolls through, up to a height, so that lazy content loads. */
  async reveal(maxHeight: number, { still = false } = {}): Promise<Extent> {
    await this.call('scrollThrough', maxHeight);
    await inTime(Promise.all([this.measure(imagesAudit, 1500), this.call('fontsReady')]), 2000, () => undefined);
    if (still) await this.call('endAnimations');
    return this.call('extent');
  }

  async picture(secrets: string[]): Promise<Buffer> {
    await this.mask(secrets).catch(() => {});
    return this.screenshot();
  }

  /** A PNG of the screen, which disturbs nothing; or of a part of the document, which may resize the page. */
  async screenshot(part?: Box & { scale: number }): Promise<Buffer> {
    // To picture what is beyond the screen, the browser lays the page out twice more.
    const captureBeyondViewport = part !== undefined && !(await this.call('isOnScreen', part));
    const { data } = await this.cdp.send('Page.captureScreenshot', { clip: part, captureBeyondViewport });
    return Buffer.from(data, 'base64');
  }

  /** A PNG of a small part of the document, which is scrolled to. */
  async glimpse(part: Box, scale = 1): Promise<Buffer> {
    await this.call('scrollToBox', part);
    return this.screenshot({ ...part, scale });
  }

  call<Name extends keyof Probe>(
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<Awaited<ReturnType<Probe[Name]>>> {
    const values = args.map((value) => JSON.stringify(value) ?? 'undefined');
    return this.#steadily(() => this.#evaluate(`__proofgate.${name}(${values.join()})`));
  }

  /** Straight through the protocol, which takes a third of the time of Playwright's own way. The value must be JSON. */
  #evaluate<Value>(expression: string): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.#crashed) throw new Error('Target crashed');
      this.#reads.add(reject);
      this.cdp
        .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })
        .then(({ result, exceptionDetails: thrown }) =>
          thrown ? reject(new Error(thrown.exception?.description ?? thrown.text)) : resolve(result.value),
        )
        .catch(reject)
        .finally(() => this.#reads.delete(reject));
    });
  }

  /** Reads again when a navigation cuts a read short. */
  async #steadily<T>(read: () => Promise<T>, subject = 'The page'): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await read();
      } catch (error) {
        if (!isTransient(error) || tries === 40 || this.page.isClosed()) throw asActionError(error, subject);
        await sleep(25);
      }
    }
  }
}
