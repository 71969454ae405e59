import type { PageRecord } from '../core/page.ts';
import { accessibilityAudit } from './accessibility.ts';
import type { Audit } from './audit.ts';
import { consoleAudit } from './console.ts';
import type { Defect } from './defect.ts';
import { exposureAudit } from './exposure.ts';
import { imagesAudit } from './images.ts';
import { keyboardAudit } from './keyboard.ts';
import { layoutAudit } from './layout.ts';
import { overflowAudit } from './overflow.ts';
import { mailPlaceholdersAudit, placeholdersAudit } from './placeholders.ts';
import { requestsAudit } from './requests.ts';
import { secretAudit } from './secret.ts';
import { securityAudit } from './security.ts';
import { tapTargetsAudit } from './tap-targets.ts';
import { visualAudit } from './visual.ts';
import { vitalsAudit } from './vitals.ts';

/** Those that the config can name. */
const chosen: Audit[] = [
  tapTargetsAudit,
  accessibilityAudit,
  consoleAudit,
  requestsAudit,
  overflowAudit,
  imagesAudit,
  vitalsAudit,
  securityAudit,
  layoutAudit,
  keyboardAudit,
  placeholdersAudit,
  exposureAudit,
  secretAudit,
];

export const auditIds = chosen.map(({ id }) => id);

export function defaultAudits(version: number): string[] {
  return chosen.filter((audit) => (('since' in audit && audit.since) || 1) <= version).map(({ id }) => id);
}

/** The review of pictures has a setting of its own. */
const audits: Audit[] = [...chosen, visualAudit, mailPlaceholdersAudit];

export const pageAudits = audits.filter((audit) => 'inPage' in audit);
export const attemptAudits = audits.filter((audit) => 'inspect' in audit);
export const trafficAudits = audits.filter((audit) => 'evidence' in audit);

/** Whether a run with these `audits` would report what this one finds. */
export function isAuditOn(id: string, turnedOn: string[]): boolean {
  return turnedOn.includes(id) || !auditIds.includes(id);
}

export function pageDefects(page: PageRecord): Defect[] {
  return pageAudits.flatMap(({ field, judge }) => (page[field] === undefined ? [] : judge(page[field], page)));
}
