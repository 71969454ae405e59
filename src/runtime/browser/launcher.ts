import type { BrowserDriver } from './driver.ts';
import type { BrowserSettings } from './launch.ts';

/** Starts the browser when a step first needs it, and again if it dies. An API-only run never loads it. */
export class BrowserLauncher {
  readonly #settings: BrowserSettings;
  #driver: Promise<BrowserDriver> | undefined;
  #expected = 0;

  constructor(settings: BrowserSettings) {
    this.#settings = settings;
  }

  async driver(): Promise<BrowserDriver> {
    const known = this.#driver;
    if (known && (await known).alive) return known;
    // Another worker may have noticed first.
    if (this.#driver === known || !this.#driver)
      this.#driver = import('./driver.ts').then(({ BrowserDriver }) => BrowserDriver.start(this.#settings));
    return this.#driver;
  }

  /** Says how many sessions will soon be wanted. They are opened now if the browser is up, and else by `warmUp`. */
  expectSessions(count: number): void {
    this.#expected = count;
    if (this.#driver) this.warmUp();
  }

  /** Loading Playwright holds the process up, so it is left until the app is booting. A step reports any failure. */
  warmUp(): void {
    const count = this.#expected;
    this.#expected = 0;
    if (count === 0) return;
    this.driver().then(
      (driver) => driver.prepareSessions(count),
      () => {},
    );
  }

  async close(): Promise<void> {
    await this.#driver?.then((driver) => driver.close()).catch(() => {});
  }
}
