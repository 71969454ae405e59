import { sessionCapabilities } from '../../../templates/webdriverio/capabilities.mts';
import type { Config } from '../../config/load.ts';
import type { MobileSettings } from '../../config/mobile.ts';
import { forms } from '../../steps/forms.ts';
import type { SessionOptions, UiDriver, UiSession } from '../ui-driver.ts';
import { Client } from './client.ts';
import { webOnly } from './screen-page.ts';
import { AppiumSession } from './session.ts';

export class AppiumDriver implements UiDriver {
  readonly capabilities = new Set(
    forms.filter(({ traits, refine }) => traits.onDevice === true || refine).map(({ kind }) => kind),
  );
  readonly alive = true;
  readonly encodeVideo = webOnly;
  readonly #config: Config;
  readonly #mobile: MobileSettings;
  readonly #sessions: AppiumSession[] = [];

  constructor(config: Config, mobile: MobileSettings) {
    this.#config = config;
    this.#mobile = mobile;
  }

  async openSession(options: SessionOptions): Promise<UiSession> {
    const { server: url, timeout: timeoutMs, capabilities } = this.#mobile;
    const server = { url, timeoutMs, place: this.#config.locate('mobile', 'server') };
    const wanted = sessionCapabilities(capabilities, this.#config.root, options.fill);
    const session = new AppiumSession(() => Client.start(server, wanted), options);
    // Kept before it has started, so that a cancelled run still frees the device.
    this.#sessions.push(session);
    await session.started();
    return session;
  }

  async close(): Promise<void> {
    await Promise.all(this.#sessions.splice(0).map((session) => session.close()));
  }
}
