/** Gestures and measurements in one Appium session. */

import { setTimeout as sleep } from 'node:timers/promises';
import { ActionError } from '../../core/errors.ts';
import { severalMatches } from '../../core/text/wording.ts';
import type { Locator } from '../../steps/locator.ts';
import { longPressMs } from '../screen.ts';
import { matching } from './matching.ts';
import { describeElement, isWithin, readScreen, type ScreenElement, textOf, xpathOf } from './page-source.ts';

/** The WebDriver commands that are used, as WebdriverIO names them. An error's name is its WebDriver code. */
export interface Remote {
  readonly capabilities: object;
  getPageSource(): Promise<string>;
  findElements(using: string, value: string): Promise<Record<string, string>[]>;
  elementClick(id: string): Promise<unknown>;
  elementClear(id: string): Promise<unknown>;
  elementSendKeys(id: string, text: string): Promise<unknown>;
  getElementText(id: string): Promise<string>;
  performActions(actions: object[]): Promise<unknown>;
  executeScript(script: string, args: object[]): Promise<unknown>;
  back(): Promise<unknown>;
  takeScreenshot(): Promise<string>;
  deleteSession(): Promise<unknown>;
}

export type TouchGesture = { kind: 'click' | 'long-press' } | { kind: 'fill'; value: string };
export type Measure = 'text' | 'value' | 'height' | 'width';

/** The screen changed between two commands. */
class Moved extends Error {}

const elementKey = 'element-6066-11e4-a52e-4f735466cecf';
const hasCode = (error: unknown, codes: RegExp) => error instanceof Error && codes.test(error.name);
const hasMoved = (error: unknown) => error instanceof Moved || hasCode(error, /^(stale element|no such element)/);

export class Device {
  /** Whether the app may have left its first screen. */
  touched = false;
  readonly #remote: Remote;
  #source = '';
  #changedAt = 0;

  constructor(remote: Remote) {
    this.#remote = remote;
  }

  async screen(): Promise<ScreenElement[]> {
    const source = await this.#remote.getPageSource();
    if (source !== this.#source) [this.#source, this.#changedAt] = [source, performance.now()];
    return readScreen(source);
  }

  /** For how long the screen has been seen to stay the same. */
  async idleMs(): Promise<number> {
    await this.screen();
    return performance.now() - this.#changedAt;
  }

  async find(locator: Locator, measure?: Measure): Promise<{ element: ScreenElement; value?: string | number }[]> {
    for (let tries = 1; ; tries++) {
      const screen = await this.screen();
      const found = matching(screen, locator);
      const [only] = found;
      if (!measure || !only || found.length > 1) return found.map((element) => ({ element }));
      try {
        return [{ element: only, value: await this.#measure(only, screen, measure) }];
      } catch (error) {
        if (!hasMoved(error) || tries === 5) throw error;
      }
    }
  }

  async tapTargets(scope?: Locator): Promise<{ element: ScreenElement; width: number; height: number }[]> {
    const screen = await this.screen();
    const scopes = scope && matching(screen, scope);
    return screen
      .filter(({ visible, enabled, kind }) => visible && enabled && kind !== 'element')
      .filter((element) => !scopes || scopes.some((outer) => outer === element || isWithin(element, outer)))
      .map((element) => ({ element, ...this.#sizeOf(element) }));
  }

  /** Waits for one enabled element, and resolves to a description of it. */
  async touch(locator: Locator, touch: TouchGesture, timeoutMs: number): Promise<string> {
    for (const deadline = performance.now() + timeoutMs; ; await sleep(100)) {
      // One look starts after the deadline, however slow the device is.
      const isLast = performance.now() > deadline;
      const screen = await this.screen();
      const found = matching(screen, locator);
      const [element] = found;
      if (!element || found.length > 1 || !element.enabled) {
        if (!isLast) continue;
        if (!element) throw new ActionError('no-match', `Nothing visible matches ${locator.description}`);
        if (found.length > 1)
          throw new ActionError('several-matches', severalMatches(locator.description, found.map(describeElement)));
        throw new ActionError('unusable', `${describeElement(element)} is disabled`);
      }
      try {
        this.touched = true;
        await this.#perform(element, screen, touch);
        this.#changedAt = performance.now();
        return describeElement(element);
      } catch (error) {
        if (hasCode(error, /^(invalid element state|element not interactable|element click intercepted)/))
          throw new ActionError(
            'unusable',
            `${describeElement(element)} does not take ${touch.kind === 'fill' ? 'text' : 'a tap'}`,
          );
        if (!hasMoved(error) || isLast) throw error;
      }
    }
  }

  async back(): Promise<void> {
    this.touched = true;
    await this.#remote.back();
    this.#changedAt = performance.now();
  }

  /** Starts the app again with its data kept. False if the session does not say which app it is. */
  async relaunch(): Promise<boolean> {
    const [appId, bundleId] = [this.#capability('appPackage'), this.#capability('bundleId')];
    if (!appId && !bundleId) return false;
    for (const script of ['mobile: terminateApp', 'mobile: activateApp'])
      await this.#remote.executeScript(script, [appId ? { appId } : { bundleId }]);
    this.touched = false;
    return true;
  }

  async #perform(element: ScreenElement, screen: ScreenElement[], touch: TouchGesture): Promise<unknown> {
    const id = await this.#idOf(element, screen);
    if (touch.kind === 'click') return this.#remote.elementClick(id);
    if (touch.kind === 'fill') {
      await this.#remote.elementClear(id);
      return touch.value && this.#remote.elementSendKeys(id, touch.value);
    }
    const { x, y, width, height } = element.box;
    const actions = [
      { type: 'pointerMove', duration: 0, x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
      { type: 'pointerDown', button: 0 },
      { type: 'pause', duration: longPressMs },
      { type: 'pointerUp', button: 0 },
    ];
    return this.#remote.performActions([
      { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions },
    ]);
  }

  async #measure(element: ScreenElement, screen: ScreenElement[], measure: Measure) {
    if (measure === 'height' || measure === 'width') return this.#sizeOf(element)[measure];
    if (element.kind !== 'field') return measure === 'text' ? textOf(element) : undefined;
    if (element.attributes.password === 'true' || element.tag.includes('Secure'))
      throw new Error('A device does not tell what a password field holds');
    const text = await this.#remote.getElementText(await this.#idOf(element, screen));
    // Both platforms give an empty field's hint as its text.
    return text === element.hint ? '' : text;
  }

  /** In points or dp, which are what a CSS pixel is on a phone. Android's `bounds` are in the screen's own pixels. */
  #sizeOf({ box, attributes }: ScreenElement): { width: number; height: number } {
    const ratio = attributes.bounds === undefined ? 1 : Number(this.#capability('pixelRatio'));
    if (!(ratio > 0)) throw new Error('The session gives no "pixelRatio", so sizes cannot be measured');
    // Android rounds to whole pixels, so 44 dp may come back as 43.8.
    const scaled = (pixels: number) => {
      const whole = Math.round(pixels / ratio);
      return Math.abs(whole * ratio - pixels) <= 0.5 ? whole : Math.round((pixels / ratio) * 100) / 100;
    };
    return { width: scaled(box.width), height: scaled(box.height) };
  }

  async #idOf(element: ScreenElement, screen: ScreenElement[]): Promise<string> {
    const [found] = await this.#remote.findElements('xpath', xpathOf(element, screen));
    const id = found?.[elementKey];
    if (!id) throw new Moved(`Appium lists ${describeElement(element)}, and then does not find it`);
    return id;
  }

  #capability(name: string): unknown {
    const capabilities = this.#remote.capabilities as Record<string, unknown>;
    return capabilities[name] ?? capabilities[`appium:${name}`];
  }
}
