import { Device, Unmet } from '../../../templates/webdriverio/device.mts';
import { ActionError } from '../../core/errors.ts';
import type { Locator } from '../../steps/locator.ts';
import { memoryCookies } from '../cookies.ts';
import type { Gesture, SessionOptions, Traffic, UiSession } from '../ui-driver.ts';
import type { Client } from './client.ts';
import { type Connection, ScreenPage, webOnly } from './screen-page.ts';

const nothing = async () => {};

/** The app on a device, for one attempt. */
export class AppiumSession implements UiSession {
  /** Those of HTTP steps. The app's own cannot be seen, and nor can its requests. */
  readonly cookies = memoryCookies();
  readonly traffic: Traffic = {
    network: [],
    console: [],
    navigations: [],
    cuts: new Set(),
    flush: nothing,
    exchange: webOnly,
  };
  readonly device = 'phone';
  readonly dead = undefined;
  readonly page: ScreenPage;
  readonly #start: () => Promise<Client>;
  #connection: Promise<Connection> | undefined;
  #closing: Promise<void> | undefined;

  constructor(start: () => Promise<Client>, options: SessionOptions) {
    this.#start = start;
    this.page = new ScreenPage(() => this.started(), options.secrets);
  }

  async started(): Promise<Connection> {
    if (this.#closing) throw new Error('The session has ended');
    this.#connection ??= this.#start().then((client) => ({ client, device: new Device(client) }));
    return this.#connection;
  }

  /** Goes to the first screen. */
  async open(): Promise<void> {
    const { client, device } = await this.started();
    if (!device.touched || (await device.relaunch())) return;
    await client.deleteSession();
    this.#connection = undefined;
    await this.started();
  }

  async goBack(): Promise<void> {
    await (await this.started()).device.back();
  }

  async act(locator: Locator, gesture: Gesture, timeoutMs: number): Promise<string> {
    const { kind } = gesture;
    const touch =
      gesture.kind === 'fill'
        ? ({ kind: 'fill', value: gesture.value } as const)
        : kind === 'click' || kind === 'long-press'
          ? { kind }
          : webOnly();
    try {
      return await (await this.started()).device.touch(locator, touch, timeoutMs);
    } catch (error) {
      throw error instanceof Unmet ? new ActionError(error.code, error.message) : error;
    }
  }

  async idleMs(): Promise<number> {
    return (await this.started()).device.idleMs();
  }

  close(): Promise<void> {
    const end = async () => void (await (await this.#connection)?.client.deleteSession());
    this.#closing ??= end().catch(nothing);
    return this.#closing;
  }

  takeDialogs = () => [];
  takeRefusal = () => undefined;
  useDevice = nothing;
  /** They go with HTTP steps alone. */
  useHeaders = nothing;
  /** A picture that would show a secret is not taken. */
  maskSecrets = nothing;
  stopRecording = nothing;
  resume = nothing;

  reload = webOnly;
  showEmail = webOnly;
  press = webOnly;
  download = webOnly;
  acceptNextDialog = webOnly;
  useSlowNetwork = webOnly;
  lighthouse = webOnly;
  exhibit = webOnly;
}
