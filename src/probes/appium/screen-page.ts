import { createHash } from 'node:crypto';
import type { Device } from '../../../templates/webdriverio/device.mts';
import { describeElement } from '../../../templates/webdriverio/screen.mts';
import { BlockedError } from '../../core/errors.ts';
import type { TapTarget } from '../../core/page.ts';
import type { Locator } from '../../steps/locator.ts';
import type { FoundElement, Property, UiPage } from '../ui-driver.ts';
import type { Client } from './client.ts';

export interface Connection {
  client: Client;
  device: Device;
}

/** Such steps are set aside before they get here. Anything else that asks must not get an empty answer. */
export function webOnly(): never {
  throw new BlockedError('step-mistake', 'This needs a browser, and the app is a native one.');
}

/** Whatever screen the app is showing. */
export class ScreenPage implements UiPage {
  /** It only names pictures. */
  readonly url = 'screen';
  readonly isEmail = false;
  readonly #connection: () => Promise<Connection>;
  readonly #secrets: () => string[];

  constructor(connection: () => Promise<Connection>, secrets: () => string[]) {
    this.#connection = connection;
    this.#secrets = secrets;
  }

  async find(locator: Locator, property?: Property): Promise<FoundElement[]> {
    const kind = property?.kind;
    if (kind === 'attribute' || kind === 'style') webOnly();
    const found = await (await this.#connection()).device.find(locator, kind === 'count' ? undefined : kind);
    return found.map(({ element, value }) => ({
      description: describeElement(element),
      states: ['visible', element.enabled ? 'enabled' : 'disabled'],
      value,
    }));
  }

  async tapTargets(scope?: Locator): Promise<TapTarget[]> {
    const targets = await (await this.#connection()).device.tapTargets(scope);
    return targets.map(({ element, width, height }) => ({
      ...{ name: describeElement(element), noun: element.kind, region: '', box: element.box },
      // Targets that share a selector are reported as a group, with no names.
      ...{ selector: describeElement(element).replace(/[.>]/g, ''), width, height, inSentence: false },
    }));
  }

  async stamp(): Promise<string> {
    const source = await (await this.#connection()).client.getPageSource();
    return createHash('sha256').update(source).digest('hex');
  }

  async outline(): Promise<string> {
    const screen = await (await this.#connection()).device.screen();
    return screen
      .filter(({ visible, kind, text, ids }) => visible && (kind !== 'element' || text || ids.length > 0))
      .map((element) => `- ${describeElement(element)}${element.ids[0] ? ` (testid "${element.ids[0]}")` : ''}`)
      .join('\n');
  }

  async screenshot(): Promise<Buffer> {
    const { client, device } = await this.#connection();
    const secrets = this.#secrets().filter(Boolean);
    const shown = secrets.length ? (await device.screen()).flatMap(({ attributes }) => Object.values(attributes)) : [];
    if (shown.some((text) => secrets.some((secret) => text.includes(secret))))
      throw new Error('the screen shows a secret, which cannot be masked on a device');
    return Buffer.from(await client.takeScreenshot(), 'base64');
  }

  title = webOnly;
  copy = webOnly;
  timing = webOnly;
  width = webOnly;
  violations = webOnly;
  inspect = webOnly;
  images = webOnly;
  links = webOnly;
  emulate = webOnly;
  reveal = webOnly;
}
