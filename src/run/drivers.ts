import type { Config } from '../config/load.ts';
import type { UiDriver } from '../probes/ui-driver.ts';

/** Starts the browser, or a native app's driver, when a step first needs it, and again if it dies. An API-only run never loads it. */
export class Drivers {
  readonly #config: Config;
  #driver: Promise<UiDriver> | undefined;
  #expected = 0;

  constructor(config: Config) {
    this.#config = config;
  }

  async browser(): Promise<UiDriver> {
    const known = this.#driver;
    if (known && (await known).alive) return known;
    // Another worker may have noticed first.
    if (this.#driver === known || !this.#driver) this.#driver = this.#start();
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
    this.browser().then(
      (driver) => driver.prepareSessions?.(count),
      () => {},
    );
  }

  async close(): Promise<void> {
    await this.#driver?.then((driver) => driver.close()).catch(() => {});
  }

  async #start(): Promise<UiDriver> {
    const { mobile } = this.#config;
    if (mobile) return new (await import('../probes/appium/driver.ts')).AppiumDriver(this.#config, mobile);
    const { BrowserDriver } = await import('../probes/browser/driver.ts');
    const { browser, root, locate } = this.#config;
    return BrowserDriver.start({ ...browser, root, place: browser.path ? locate('browser', 'path') : undefined });
  }
}
