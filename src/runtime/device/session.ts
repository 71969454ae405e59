import { createHash } from 'node:crypto';
import type { TapTarget } from '../../audits/tap-targets.ts';
import type { FoundElement, Property } from '../../page/api.ts';
import type { Locator } from '../../steps/locator.ts';
import type { Screen } from '../screen.ts';
import { Device, type Remote, type TouchGesture } from './device.ts';
import { describeElement } from './page-source.ts';

interface Connection {
  remote: Remote;
  device: Device;
}

/** A native app for one scenario, and whatever screen it is showing. */
export class DeviceSession implements Screen {
  /** It only names pictures. */
  readonly url = 'screen';
  readonly isEmail = false;
  readonly #connect: () => Promise<Remote>;
  #connection: Promise<Connection> | undefined;
  #closing: Promise<void> | undefined;

  constructor(connect: () => Promise<Remote>) {
    this.#connect = connect;
  }

  get hasStarted(): boolean {
    return this.#connection !== undefined;
  }

  async started(): Promise<Connection> {
    if (this.#closing) throw new Error('The session has ended');
    this.#connection ??= this.#connect().then((remote) => ({ remote, device: new Device(remote) }));
    return this.#connection;
  }

  async goToFirstScreen(): Promise<void> {
    const { remote, device } = await this.started();
    if (!device.touched || (await device.relaunch())) return;
    await remote.deleteSession();
    this.#connection = undefined;
    await this.started();
  }

  async goBack(): Promise<void> {
    await (await this.started()).device.back();
  }

  async touch(locator: Locator, gesture: TouchGesture, timeoutMs: number): Promise<string> {
    return (await this.started()).device.touch(locator, gesture, timeoutMs);
  }

  async idleMs(): Promise<number> {
    return this.hasStarted ? (await this.started()).device.idleMs() : Infinity;
  }

  async find(locator: Locator, property?: Property): Promise<FoundElement[]> {
    const kind = property?.kind;
    if (kind === 'attribute' || kind === 'style') throw new Error(`A native app has no ${kind} to read`);
    const found = await (await this.started()).device.find(locator, kind === 'count' ? undefined : kind);
    return found.map(({ element, value }) => ({
      description: describeElement(element),
      states: ['visible', element.enabled ? 'enabled' : 'disabled'],
      value,
    }));
  }

  async tapTargets(scope?: Locator): Promise<TapTarget[]> {
    const targets = await (await this.started()).device.tapTargets(scope);
    return targets.map(({ element, width, height }) => ({
      name: describeElement(element),
      noun: element.kind,
      region: '',
      box: element.box,
      // Targets that share a selector are reported as a group, with no names.
      selector: describeElement(element).replace(/[.>]/g, ''),
      width,
      height,
      inSentence: false,
    }));
  }

  async stamp(): Promise<string> {
    const source = await (await this.started()).remote.getPageSource();
    return createHash('sha256').update(source).digest('hex');
  }

  async outline(): Promise<string> {
    const screen = await (await this.started()).device.screen();
    return screen
      .filter(({ visible, kind, text, ids }) => visible && (kind !== 'element' || text || ids.length > 0))
      .map((element) => `- ${describeElement(element)}${element.ids[0] ? ` (testid "${element.ids[0]}")` : ''}`)
      .join('\n');
  }

  async picture(secrets: string[]): Promise<Buffer> {
    const { remote, device } = await this.started();
    const shown = secrets.length ? (await device.screen()).flatMap(({ attributes }) => Object.values(attributes)) : [];
    if (shown.some((text) => secrets.some((secret) => secret && text.includes(secret))))
      throw new Error('the screen shows a secret, which cannot be masked on a device');
    return Buffer.from(await remote.takeScreenshot(), 'base64');
  }

  /** It waits for a session that is still starting, since one that is left open keeps the device from the next. */
  close(): Promise<void> {
    const end = async () => void (await (await this.#connection)?.remote.deleteSession());
    this.#closing ??= end().catch(() => {});
    return this.#closing;
  }
}
