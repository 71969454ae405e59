import { elementStates } from '../core/claim.ts';
import { deviceNames } from '../core/device.ts';
import * as literal from './literals.ts';
import { Pattern, type Slots } from './pattern.ts';
import { clauses, comparison, parameters } from './phrases.ts';
import type { Instruction } from './step.ts';
import { type Source, subject, subjectForm } from './subjects.ts';
import { target } from './target.ts';

export type Group = 'Browser' | 'HTTP' | 'Database' | 'Mail' | 'Command' | 'Setting' | 'Reuse' | 'Expectation';

interface Declaration {
  pattern: string;
  description: string;
  example: string;
  /** What an earlier step must have left. */
  needs?: Source;
  /** What it leaves for later steps to read. */
  gives?: Source[];
  /** Only a file in the repository may use it. */
  repositoryOnly?: true;
}

export interface Form extends Omit<Declaration, 'pattern'> {
  kind: Instruction['kind'];
  group: Group;
  pattern: Pattern;
}

const { text, code, quoted, backticked, address, method, duration, pixels, amount, variable, key } = literal;
const slots: Slots = {
  ...{ text, code, quoted, backticked, address, method, duration, pixels, amount, variable, key },
  ...{ target, subject, comparison, clauses, parameters },
  device: literal.oneOf(deviceNames),
  state: literal.oneOf(elementStates),
};

type Row = [
  kind: Instruction['kind'],
  pattern: string,
  example: string,
  description: string,
  traits?: Pick<Declaration, 'needs' | 'gives' | 'repositoryOnly'>,
];

function declare(group: Group, rows: Row[]): Form[] {
  return rows.map(([kind, pattern, example, description, traits]) => {
    return { kind, group, pattern: new Pattern(pattern, slots), example, description, ...traits };
  });
}

const onPage = { needs: 'page' } as const;
const opensPage: Row[4] = { gives: ['page', 'response', 'cookies'] };

/** Every form, declared once: the parser, its hints and the reference page all come from here. */
// biome-ignore format: one form a line
export const forms: Form[] = [
  ...declare('Browser', [
    ['open', 'Open <path:text>', 'Open /archive', 'Goes to a page', opensPage],
    ['click', 'Click <target>', 'Click button "Subscribe"', 'Clicks it. A covered control cannot be clicked', onPage],
    ['double-click', 'Double-click <target>', 'Double-click text "Buy milk"', 'Clicks it twice', onPage],
    ['hover', 'Hover <target>', 'Hover link "Account"', 'Moves the pointer onto it', onPage],
    ['long-press', 'Long-press <target>', 'Long-press first listitem', 'Holds a finger, or the mouse button, on it', onPage],
    ['fill', 'Fill <target> with <value:text>', 'Fill "Email" with "${email}"', 'Replaces the text of a field', onPage],
    ['select', 'Select <value:text> in <target>', 'Select "Weekly" in "Frequency"', 'Chooses an option by its label or value', onPage],
    ['check', 'Check <target>', 'Check "Remember me"', 'Ticks a box or a radio button', onPage],
    ['uncheck', 'Uncheck <target>', 'Uncheck "Remember me"', 'Clears a box', onPage],
    ['press', 'Press <key>', 'Press Enter', 'Presses a key, or keys such as `Control+A`, where the focus is', onPage],
    ['upload', 'Upload <value:text> to <target>', 'Upload "avatar.png" to "Picture"', 'Chooses a file', onPage],
    ['download-path', 'Download <path:address>', 'Download /export.csv', "Fetches a file with the actor's cookies", { gives: ['download', 'response'] }],
    ['download', 'Download <target>', 'Download link "Export"', 'Clicks it and waits for the file', { ...onPage, gives: ['download'] }],
    ['reload', 'Reload', 'Reload', 'Loads the page again', onPage],
    ['go-back', 'Go back', 'Go back', 'Goes to the page before', onPage],
    ['accept-dialog', 'Accept the next dialog', 'Accept the next dialog', 'Says yes to the next alert, confirm or prompt; any other is dismissed'],
    ['wait-response', 'Wait for response to <method> <path:text>', 'Wait for response to POST /api/cart', "Waits for the answer to one of the page's requests since the last action", onPage],
    ['screenshot', 'Screenshot <name:text>', 'Screenshot "empty cart"', 'Adds a picture to the proof', onPage],
  ]),
  ...declare('HTTP', [
    ['send', 'Send <method> <path:text> <clauses>', 'Send POST /api/subscribers with json `{"email": "${email}"}`', 'Makes a request, and does not follow redirects', { gives: ['response', 'cookies'] }],
    ['load', 'Load <method> <path:text> with <users:amount> users for <duration> <clauses>', 'Load GET /archive with 20 users for 5s', 'Has each user repeat a request for that long', { gives: ['load'] }],
  ]),
  ...declare('Database', [
    ['query', 'Query <sql:code>', 'Query `select status from subscribers where email = ${email}`', 'Runs one read-only statement', { gives: ['query'] }],
  ]),
  ...declare('Mail', [
    ['wait-email', 'Wait for email to <address:text> [with subject <subject:text>]', 'Wait for email to "${email}" with subject "Confirm"', 'Takes the oldest unread mail of this attempt', { gives: ['email'] }],
    ['open-email', 'Open the email', 'Open the email', 'Shows it in the browser, with scripts off', { needs: 'email', gives: ['page'] }],
  ]),
  ...declare('Command', [
    ['run', 'Run <name:quoted>', 'Run "digest"', 'Runs one of `commands` in the config', { gives: ['command'] }],
    ['shell', 'Run <command:backticked>', 'Run `node jobs/digest.js --to ${email}`', 'Runs a shell command', { gives: ['command'], repositoryOnly: true }],
  ]),
  ...declare('Setting', [
    ['use-device', 'Use <device>', 'Use phone', 'Becomes a phone (375 px), tablet (768) or desktop (1280), keeping the page'],
    ['use-slow-network', 'Use slow network', 'Use slow network', "Slows the browser to 1.6 Mbit/s and 560 ms a request"],
    ['use-region', 'Use region <value:text>', 'Use region "de"', 'Puts this actor in one of the [regions](regions.md) of the config; as the first step, every actor'],
    ['use-header', 'Use header <value:text>', 'Use header "X-Tenant: acme"', "Adds a header to the actor's requests to the app"],
    ['use-login', 'Use login <value:text>', 'Use login "admin:${secrets.ADMIN_PASSWORD}"', "Adds basic authentication to the actor's requests to the app"],
    ['act-as', 'Act as <name:text>', 'Act as "bob"', 'Changes to that actor, who has a browser, cookies and settings of their own'],
  ]),
  ...declare('Reuse', [
    ['follow', 'Follow <journey:text> [<parameters>]', 'Follow "sign-in" with user "bob" and password "${password}"', 'Runs a journey. Its expectations must hold but prove nothing'],
    ['save', 'Save <subject> [matching <pattern:text>] as <variable>', 'Save email text matching `\\d{6}` as code', 'Keeps a value; with a pattern, its first group or its whole match'],
    ['set', 'Set <variable> to <value:text>', 'Set name to "Ada ${unique}"', 'Gives a variable a value'],
  ]),
  ...declare('Expectation', [
    ['expect', 'Expect <subject> <comparison>', 'Expect status is 201', 'The comparison holds'],
    ['state', 'Expect <target> is <state>', 'Expect text "Check your inbox" is visible', 'It is `visible`, `hidden` (or absent), `enabled`, `disabled`, `checked`, `unchecked` or `focused`', onPage],
    ['no-email', 'Expect no email to <address:text>', 'Expect no email to "${email}" within 2s', "No unread mail has come by the step's timeout"],
    ['tap-targets', 'Expect tap targets are at least <pixels> [in <target>]', 'Expect tap targets are at least 44px in main', 'Both sides are that long on screen. Links inside a sentence are exempt; finding no target fails', onPage],
    ['accessibility', 'Expect no accessibility violations', 'Expect no accessibility violations', 'axe finds none at WCAG A or AA', onPage],
    ['console', 'Expect no console errors', 'Expect no console errors', 'None since the scenario began, uncaught exceptions and rejections included', onPage],
    ['requests', 'Expect no failed requests', 'Expect no failed requests', "None of the page's requests to the app got a 5xx or no answer", onPage],
    ['overflow', 'Expect no horizontal overflow', 'Expect no horizontal overflow', 'The page is no wider than the device', onPage],
    ['images', 'Expect no broken images', 'Expect no broken images', 'Every image loads, lazy ones included', onPage],
    ['links', 'Expect no broken links', 'Expect no broken links', 'Each link on an allowed origin ends below 400. Links that sign out are left alone', onPage],
    ['email-links', 'Expect email links resolve', 'Expect email links resolve', 'The same for the last email. This spends one-time links', { needs: 'email' }],
    ['secure-headers', 'Expect secure headers', 'Expect secure headers', 'The last response has a CSP, `nosniff`, protection from framing, and HSTS over https', { needs: 'response' }],
    ['secure-cookies', 'Expect secure cookies', 'Expect secure cookies', 'Session cookies are `HttpOnly` and `SameSite`, and `Secure` over https. Finding no cookie fails', { needs: 'cookies' }],
  ]),
];

const formsByKind = new Map(forms.map((form) => [form.kind, form]));

/** `Manual:` is a label on free text, so it has no form. */
export function formOf({ kind }: Instruction): Form | undefined {
  return formsByKind.get(kind);
}

export function isExpectation(instruction: Instruction | undefined): boolean {
  return instruction !== undefined && formOf(instruction)?.group === 'Expectation';
}

/** What the instruction reads or acts on. */
export function sourceOf(instruction: Instruction): Source | undefined {
  const reads = instruction.kind === 'expect' || instruction.kind === 'save';
  return reads ? subjectForm(instruction.subject).source : formOf(instruction)?.needs;
}
