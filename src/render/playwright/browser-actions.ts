import type { BrowserAction } from '../../run/browser-actions.ts';
import { isRead } from '../../steps/error-signal.ts';
import { call, object, string } from './code.ts';
import { faithfulLocator, locatorFor } from './locators.ts';
import { addressOf, fileFor, statusCheck } from './requests.ts';
import { type Turn, timeoutOf } from './script.ts';

export function browserAction(turn: Turn, action: BrowserAction): string[] {
  const { script, passed } = turn;
  const { page, values, actor, last } = script;
  if (action.kind === 'accept-dialog')
    return [`${page}.once('dialog', (dialog) => dialog.accept(dialog.defaultValue()));`];
  if (action.kind === 'screenshot') {
    const picture = `{ body: await ${page}.screenshot(), contentType: 'image/png' }`;
    return [`await test.info().attach(${values.text(action.name)}, ${picture});`];
  }
  if (action.kind === 'wait-response') {
    const forget = `${script.call('forgetResponses', page)};`;
    if (actor.lastAction?.lines[0] !== forget) actor.lastAction?.lines.unshift(forget);
    const awaited = script.call('responseTo', page, string(action.method), values.path(action.path), timeoutOf(turn));
    const response = script.keep('response');
    return [`${response} = await ${awaited};`, ...statusCheck(turn, response)];
  }

  const opens = ['open', 'reload', 'go-back', 'open-email'].includes(action.kind);
  const navigates = opens || passed?.rehearsed?.leadsTo !== undefined;
  const types = action.kind === 'fill' || action.kind === 'hover';
  const lines = [perform(turn, action), ...(opens || types ? [] : arrival(turn, action))];
  // Typing does not put the answer to the click before it out of reach.
  if (!types || actor.lastAction?.navigates !== false) actor.lastAction = { lines, navigates: navigates || types };
  const loaded = { code: script.call('lastResponse', page), live: true };
  if (opens || (!types && !last.response)) last.response = loaded;
  else if (!types && (last.response === 'unknown' || last.response?.code !== loaded.code)) last.response = 'unknown';
  if (opens && action.kind !== 'open-email') lines.push(...statusCheck(turn, loaded.code, true));
  return lines;
}

/** Where the rehearsal cannot tell, an action may open a tab, leave the app or end in a server error. */
function arrival({ script, passed, later }: Turn, action: BrowserAction): string[] {
  const seen = passed?.rehearsed;
  if (seen && seen.leadsTo !== 'tab')
    return seen.leadsTo && action.kind !== 'download' ? [`await ${script.page}.waitForLoadState();`] : [];
  const page = script.changingPage;
  const options = isRead({ subject: 'status' }, later) ? '{ anyStatus: true }' : undefined;
  return [`${page} = await ${script.call('landing', page, options)};`];
}

type Performed = Exclude<BrowserAction, { kind: 'screenshot' | 'wait-response' }>;

function perform(turn: Turn, action: Performed): string {
  const { script, later } = turn;
  const { page, values } = script;
  const timeout = timeoutOf(turn);
  const options = object([['timeout', timeout]]);
  const navigate = (code: string) =>
    `await ${code}${isRead({ subject: 'status' }, later) ? `.catch(${script.use('emptyErrorPage')})` : ''};`;
  switch (action.kind) {
    case 'open':
      return navigate(call(`${page}.goto`, addressOf(script, action.path), options));
    case 'reload':
      return navigate(call(`${page}.reload`, options));
    case 'go-back':
      return navigate(call(`${page}.goBack`, options));
    case 'open-email':
      return `await ${script.call('openEmail', page, script.latest('email'))};`;
    case 'press':
      return `await ${script.call('press', page, string(action.key))};`;
    case 'click':
    case 'double-click':
    case 'hover': {
      const twice = action.kind === 'double-click';
      const paced = twice
        ? object([
            ['delay', '30'],
            ['timeout', timeout],
          ])
        : options;
      return `await ${call(`${locatorFor(turn, action.target, 'see')}.${twice ? 'dblclick' : action.kind}`, paced)};`;
    }
    case 'long-press':
      return `await ${script.call('longPress', locatorFor(turn, action.target, 'see'), options)};`;
    case 'download': {
      const saved = script.call('download', faithfulLocator(script, action.target, 'see'), options);
      return `${script.keep('download')} = await ${saved};`;
    }
    case 'fill':
      return `await ${call(`${locatorFor(turn, action.target, 'enter')}.fill`, values.text(action.value), options)};`;
    case 'select':
      return `await ${script.call('choose', locatorFor(turn, action.target, 'enter'), values.text(action.value), options)};`;
    case 'check':
    case 'uncheck': {
      const box = locatorFor(turn, action.target, 'enter');
      return `await ${script.call('setChecked', box, String(action.kind === 'check'), options)};`;
    }
    case 'upload':
      return `await ${script.call('upload', locatorFor(turn, action.target, 'upload'), fileFor(turn, action.value), options)};`;
    default:
      throw new Error(`"${action.kind}" is not an action on a page`);
  }
}
