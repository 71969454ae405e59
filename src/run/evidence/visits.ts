import type { Device } from '../../core/device.ts';
import { pathOf } from '../../core/page.ts';
import type { StepRecord } from '../../core/record.ts';
import type { PageCopy } from '../../page/api.ts';
import type { BrowserSession } from '../../runtime/browser/session.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import { inPictureTime } from '../../runtime/screen.ts';
import type { StepListener } from '../step/listener.ts';
import { showsPage } from '../step/listener.ts';
import { briefCause } from './time-limit.ts';

export const maxVisits = 40;
const maxStatesOfOnePage = 3;

export interface Visit {
  session: BrowserSession;
  device: Device;
  copy: PageCopy;
  assets?: Promise<string | undefined>;
}

/** The pages that an attempt has seen, each copied as it was when last looked at. */
export class Visits implements StepListener {
  readonly list: Visit[] = [];
  /** Addresses that came after the limit. */
  readonly beyondLimit = new Set<string>();
  readonly #latest = new Map<BrowserSession, { stamp: string; visit?: Visit }>();

  readonly #wanted: boolean;
  readonly #gaps: Set<string>;

  constructor(wanted: boolean, gaps: Set<string>) {
    this.#wanted = wanted;
    this.#gaps = gaps;
  }

  async stepEnded(record: StepRecord, performed: PerformedStep, { actor }: ScenarioState): Promise<void> {
    if (actor.browser && showsPage(record, performed)) await this.note(actor.browser);
  }

  /** The visit that the session's page still shows, as of the last `note`. */
  current(session: BrowserSession): Visit | undefined {
    return this.#latest.get(session)?.visit;
  }

  async note(session: BrowserSession): Promise<void> {
    if (!this.#wanted || session.hung) return;
    await inPictureTime(this.#copy(session)).catch((error) => {
      this.#gaps.add(`${pathOf(session.page?.url ?? '')} could not be copied for its pictures: ${briefCause(error)}.`);
    });
  }

  async #copy(session: BrowserSession): Promise<void> {
    const { page, device } = session;
    const stamp = page && !page.isEmail ? await page.stamp() : '';
    if (stamp === this.#latest.get(session)?.stamp) return;
    const copy = stamp.includes(' http') ? await page?.copy() : undefined;
    this.#latest.set(session, {
      stamp,
      visit: copy && this.#keep({ session, device, copy, assets: page?.assetsDigest() }),
    });
  }

  #keep(visit: Visit): Visit | undefined {
    const address = ({ url }: PageCopy) => url.replace(/#(?!\/).*/, '');
    const states = this.list.filter(
      ({ session, copy }) => session === visit.session && address(copy) === address(visit.copy),
    );
    // A state with all the controls of an earlier one stands in for it. A form that gave way to its thanks does not.
    const covered = states.find(({ copy }) => copy.controls.every((control) => visit.copy.controls.includes(control)));
    const replaced = covered ?? (states.length >= maxStatesOfOnePage ? states.at(-1) : undefined);
    if (replaced) return Object.assign(replaced, visit);
    if (this.list.length < maxVisits) return this.list[this.list.push(visit) - 1];
    this.beyondLimit.add(visit.copy.url);
    return undefined;
  }
}
