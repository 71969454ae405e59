import type { Point, Target, Text } from '../step.ts';
import { needsBrowser, onPage, type Rows, type Traits, touchesNothing } from './traits.ts';

export type BrowserStep =
  | { kind: 'open' | 'download-path'; path: Text }
  | { kind: 'click'; target: Target; point?: Point }
  | { kind: 'double-click' | 'hover' | 'long-press' | 'check' | 'uncheck' | 'download'; target: Target }
  | { kind: 'fill' | 'select' | 'upload'; target: Target; value: Text }
  | { kind: 'press'; key: string; target?: Target; times?: number }
  | { kind: 'reload' | 'go-back' | 'go-forward' | 'accept-dialog' | 'dismiss-dialog' }
  | { kind: 'answer-dialog'; value: Text }
  | { kind: 'wait-response'; method: string; path: Text; containing?: Text }
  | { kind: 'wait-socket'; containing: Text }
  | { kind: 'screenshot'; name: Text };

export const navigation: Traits = { ...onPage, navigates: 'always', replaces: 'status', showsMore: true };
export const gesture: Traits = { ...onPage, gesture: true, changesApp: true };
export const activation: Traits = { ...gesture, navigates: 'sometimes', replaces: 'status', showsMore: true };
const choice: Traits = { ...gesture, enters: true, navigates: 'sometimes' };

export const browserForms: Rows<BrowserStep> = {
  open: {
    pattern: 'Open <path:text>',
    example: 'Open /archive',
    description: 'Goes to a page',
    call: 'open',
    traits: { ...navigation, needs: null, gives: ['page', 'response', 'cookies'], needsApp: true },
    refine: ({ path }) => ({
      onDevice: path.template === '/' || { obstacle: 'it has no addresses. "Open /" goes to its first screen' },
    }),
  },
  click: {
    pattern: 'Click <target> [at <point>]',
    example: 'Click button "Subscribe"',
    description: 'Clicks it, or a point such as `10, 20` from its top left corner. A covered control cannot be clicked',
    call: 'click',
    traits: activation,
    refine: ({ point }) => ({ onDevice: point ? needsBrowser : true }),
  },
  'double-click': {
    pattern: 'Double-click <target>',
    example: 'Double-click text "Buy milk"',
    description: 'Clicks it twice',
    call: 'doubleClick',
    traits: activation,
  },
  hover: {
    pattern: 'Hover <target>',
    example: 'Hover link "Account"',
    description: 'Moves the pointer onto it',
    call: 'hover',
    traits: gesture,
  },
  'long-press': {
    pattern: 'Long-press <target>',
    example: 'Long-press first listitem',
    description: 'Holds a finger, or the mouse button, on it',
    call: 'longPress',
    traits: { ...activation, onDevice: true },
  },
  fill: {
    pattern: 'Fill <target> with <value:text>',
    example: 'Fill "Email" with "${email}"',
    description: 'Replaces the text of a field, or sets a slider',
    call: 'fill',
    traits: { ...gesture, enters: true, onDevice: true },
  },
  select: {
    pattern: 'Select <value:text> in <target>',
    example: 'Select "Weekly" in "Frequency"',
    description: 'Chooses an option of a `<select>`, or of an ARIA combobox, listbox or radio group',
    call: 'select',
    traits: { ...choice, showsMore: true },
  },
  check: {
    pattern: 'Check <target>',
    example: 'Check "Remember me"',
    description: 'Ticks a box or a radio button',
    call: 'check',
    traits: choice,
  },
  uncheck: {
    pattern: 'Uncheck <target>',
    example: 'Uncheck "Remember me"',
    description: 'Clears a box',
    call: 'uncheck',
    traits: choice,
  },
  press: {
    pattern: 'Press <key> [in <target>] [<times:amount> times]',
    example: 'Press Enter',
    description: 'Presses a key, or keys such as `Control+A`, in the target or where the focus is',
    call: 'press',
    traits: activation,
  },
  upload: {
    pattern: 'Upload <value:text> to <target>',
    example: 'Upload "avatar.png" to "Picture"',
    description: 'Chooses a file, in a field or through a button that asks for one',
    call: 'upload',
    // Which file it is, is a part of what the scenario asks.
    traits: { ...choice, gesture: false, showsMore: true },
  },
  'download-path': {
    pattern: 'Download <path:address>',
    example: 'Download /export.csv',
    description: "Fetches a file with the actor's cookies",
    call: 'downloadFrom',
    traits: {
      ...touchesNothing,
      exercises: 'api',
      gives: ['download', 'response'],
      needsApp: true,
      replaces: 'status',
    },
  },
  download: {
    pattern: 'Download <target>',
    example: 'Download link "Export"',
    description: 'Clicks it and waits for the file',
    call: 'download',
    traits: { ...onPage, gives: ['download'], navigates: 'sometimes', changesApp: true },
  },
  reload: {
    pattern: 'Reload',
    example: 'Reload',
    description: 'Loads the page again',
    call: 'reload',
    traits: navigation,
  },
  'go-back': {
    pattern: 'Go back',
    example: 'Go back',
    description: 'Goes to the page before',
    call: 'goBack',
    traits: { ...navigation, changesApp: true, onDevice: true },
  },
  'go-forward': {
    pattern: 'Go forward',
    example: 'Go forward',
    description: 'Goes to the page that `Go back` left',
    call: 'goForward',
    traits: { ...navigation, changesApp: true },
  },
  'accept-dialog': {
    pattern: 'Accept the next dialog',
    example: 'Accept the next dialog',
    description: 'Says yes to the next alert, confirm or prompt; any other is dismissed',
    call: 'acceptNextDialog',
    traits: { ...onPage, needs: null, gesture: true },
  },
  'dismiss-dialog': {
    pattern: 'Dismiss the next dialog',
    example: 'Dismiss the next dialog',
    description: 'Says no to it',
    call: 'dismissNextDialog',
    traits: { ...onPage, needs: null, gesture: true },
  },
  'answer-dialog': {
    pattern: 'Answer the next dialog with <value:text>',
    example: 'Answer the next dialog with "Ada"',
    description: 'Types that into the next prompt, and says yes',
    call: 'answerNextDialog',
    traits: { ...onPage, needs: null, gesture: true },
  },
  'wait-socket': {
    pattern: 'Wait for socket message containing <containing:text>',
    example: 'Wait for socket message containing "order-paid"',
    description:
      "Waits for one on any WebSocket of the page since the actor's last action. It becomes the last response",
    call: 'waitForSocketMessage',
    traits: { ...onPage, changesApp: true, waits: true },
  },
  'wait-response': {
    pattern: 'Wait for response to <method> <path:text> [containing <containing:text>]',
    example: 'Wait for response to POST /api/cart',
    description:
      "Waits for the answer to one of the page's requests since the last action. `containing` is about the request's body",
    call: 'waitForResponse',
    // With no action before it, there is nothing to wait for.
    traits: { ...onPage, replaces: 'status', changesApp: true, waits: true },
  },
  screenshot: {
    pattern: 'Screenshot <name:text>',
    example: 'Screenshot "empty cart"',
    description: 'Adds a picture to the proof',
    call: 'screenshot',
    traits: { ...onPage, gesture: true, onDevice: true, writtenBy: 'people' },
  },
};
