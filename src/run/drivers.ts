import type { Config } from '../config/load.ts';
import type { UiDriver } from '../probes/ui-driver.ts';

/** Starts the browser, or a native app's driver, when a step first needs it, and again if it dies. An API-only run never loads it. */
export class Drivers {
  readonly #config: Config;
  #driver: Promise<UiDriver> | undefined;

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

  /** A failure to start is left for the step that needs the browser to report. */
  prepareSessions(count: number): void {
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
