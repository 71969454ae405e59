import type { Device } from '../core/device.ts';
import type { PageCopy, UiSession } from '../probes/ui-driver.ts';

export const maxVisits = 40;
const maxStatesOfOnePage = 3;

export interface Visit {
  session: UiSession;
  device: Device;
  copy: PageCopy;
  assets?: Promise<string | undefined>;
}

/** The pages that an attempt has seen, each copied as it was when last looked at. */
export class Visits {
  readonly list: Visit[] = [];
  /** Addresses that came after the limit. */
  readonly beyondLimit = new Set<string>();
  readonly #latest = new Map<UiSession, { stamp: string; visit?: Visit }>();

  /** The visit that the session's page still shows, as of the last `note`. */
  current(session: UiSession): Visit | undefined {
    return this.#latest.get(session)?.visit;
  }

  async note(session: UiSession): Promise<void> {
    const { page, device } = session;
    const stamp = page && !page.isEmail ? await page.stamp() : '';
    if (stamp === this.#latest.get(session)?.stamp) return;
    const copy = stamp.includes(' http') ? await page?.copy() : undefined;
    this.#latest.set(session, {
      stamp,
      visit: copy && this.#keep({ session, device, copy, assets: page?.assetsDigest?.() }),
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
