import type { Device } from '../core/device.ts';
import type { Header } from '../core/observation.ts';
import type { Answer } from '../judge/audits/security.ts';
import { type CookieStore, memoryCookies } from '../probes/cookies.ts';
import type { UiSession } from '../probes/ui-driver.ts';
import type { Region } from './regions.ts';

/** One person in a scenario: their cookies and settings, and a browser once they need one. */
export class Actor {
  session: UiSession | undefined;
  device: Device = 'desktop';
  slowNetwork = false;
  /** From `Use header`. */
  headers: Header[] = [];
  /** From `Use login`. */
  login: string | undefined;
  /** The app's answers to this actor's HTTP steps, for the cookies that they set. */
  readonly answers: Answer[] = [];
  region: Region | undefined;
  /** A browser cannot change its proxy, so each move leaves one behind. */
  readonly formerSessions: UiSession[] = [];
  /** What the last of them had stored, for the next. */
  storage: unknown;
  #jar = memoryCookies();

  constructor(region?: Region) {
    this.region = region;
  }

  get sessions(): UiSession[] {
    return [...this.formerSessions, ...(this.session ? [this.session] : [])];
  }

  get cookies(): CookieStore {
    return this.session?.cookies ?? this.#jar;
  }

  /** Hands the cookies and settings so far to a new browser. */
  async attach(session: UiSession): Promise<void> {
    await session.cookies.add(await this.#jar.all());
    this.session = session;
    await this.applySettings();
  }

  async moveTo(region: Region): Promise<void> {
    const { session } = this;
    this.region = region;
    if (!session) return;
    this.formerSessions.push(session);
    this.session = undefined;
    this.#jar = memoryCookies();
    await this.#jar.add(await session.cookies.all());
    this.storage = await session.storage?.();
  }

  async applySettings(): Promise<void> {
    const { session, login } = this;
    if (!session) return;
    const basic: Header[] =
      login === undefined ? [] : [['Authorization', `Basic ${Buffer.from(login).toString('base64')}`]];
    await session.useDevice(this.device);
    await session.useHeaders([...basic, ...this.headers]);
    if (this.slowNetwork) await session.useSlowNetwork();
  }
}
