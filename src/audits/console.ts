import type { ConsoleEntry, NetworkEntry } from '../core/page.ts';
import { shorten } from '../core/text/wording.ts';
import type { TrafficAudit } from './audit.ts';
import { type Defect, grouped } from './defect.ts';
import { isFailedRequest, isMissingCode } from './requests.ts';

export const consoleAudit: TrafficAudit = {
  id: 'console',
  evidence: 'console',
  judge: (browser) => consoleDefects(browser.console),
};

/** What the page's own code logged or threw. The browser's notes on failed loads belong to the request audit. */
export function pageErrors(entries: ConsoleEntry[]): ConsoleEntry[] {
  return entries.filter(
    ({ level, resource }) => ['error', 'assert', 'exception'].includes(level) && resource === undefined,
  );
}

/** For `Expect no console errors`. The browser also logs a 403 before sign-in and a missing icon, which working apps have. */
export function consoleOffences(entries: ConsoleEntry[], network: NetworkEntry[]): string[] {
  const faulty = new Set(
    network.filter((entry) => isFailedRequest(entry) || isMissingCode(entry)).map(({ url }) => url),
  );
  const failedLoads = entries.filter(({ resource }) => resource !== undefined && faulty.has(resource));
  const lines = [...pageErrors(entries), ...failedLoads].map(
    ({ text, resource }) => headline(text) + (resource ? ` ${resource}` : ''),
  );
  return [...new Set(lines)];
}

const headline = (text: string) => shorten(text.split('\n')[0] ?? '', 200);

/** A page's complaint of its own slowness comes and goes with the load on the machine. */
function isTiming({ level, text }: ConsoleEntry): boolean {
  return (
    level !== 'exception' && /\b(took|slow)\b.*\d ?m?s\b/i.test(headline(text)) && !/fail|error/i.test(headline(text))
  );
}

export function consoleDefects(entries: ConsoleEntry[]): Defect[] {
  const causeOf = ({ text }: ConsoleEntry) => headline(text).replace(/https?:\/\/\S+|\w*\d\w*/g, '#');
  return grouped(
    pageErrors(entries).filter((entry) => !isTiming(entry)),
    causeOf,
  ).map(([cause, [{ level, text, page }]]) => {
    const uncaught = level === 'exception';
    return {
      rule: 'console',
      cause,
      url: page,
      subject: 'console',
      elements: [],
      required: 'no errors',
      check: uncaught ? 'exception' : 'error',
      severity: uncaught ? 'major' : 'minor',
      message: `${uncaught ? 'Uncaught' : 'Console error:'} ${headline(text)}`,
      measured: headline(text),
    };
  });
}
