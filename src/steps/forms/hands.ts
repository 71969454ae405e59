import type { Edge, Target, Text } from '../step.ts';
import { activation, gesture } from './browser.ts';
import { onPage, type Rows, type Traits } from './traits.ts';

/** The finer work of a mouse and a keyboard. */
export type HandStep =
  | { kind: 'type'; target: Target; value: Text }
  | { kind: 'clear' | 'focus' | 'right-click' | 'click-outside' | 'try-click' | 'scroll-to'; target: Target }
  | { kind: 'drag'; target: Target; destination: Target }
  | { kind: 'scroll'; edge: Edge; target?: Target };

const scrolling: Traits = { ...onPage, gesture: true, showsMore: true };

export const handForms: Rows<HandStep> = {
  type: {
    pattern: 'Type <value:text> into <target>',
    example: 'Type "482913" into "Code"',
    description:
      'Adds to a field key by key, following the focus, as for a mask or code boxes. `${newline}` presses Enter',
    call: 'type',
    traits: { ...gesture, enters: true, navigates: 'sometimes' },
  },
  clear: {
    pattern: 'Clear <target>',
    example: 'Clear "Search"',
    description: 'Empties a field',
    call: 'clear',
    traits: { ...gesture, enters: true },
  },
  focus: {
    pattern: 'Focus <target>',
    example: 'Focus "Email"',
    description: 'Moves the focus to it',
    call: 'focus',
    traits: gesture,
  },
  'right-click': {
    pattern: 'Right-click <target>',
    example: 'Right-click text "notes.txt"',
    description: 'Clicks it with the other button',
    call: 'rightClick',
    traits: activation,
  },
  'click-outside': {
    pattern: 'Click outside <target>',
    example: 'Click outside dialog',
    description: 'Clicks a backdrop, or a point that is neither the target nor a control',
    call: 'clickOutside',
    traits: activation,
  },
  'try-click': {
    pattern: 'Try to click <target>',
    example: 'Try to click button "Pay"',
    description: 'Clicks it if a person could, and passes if it is disabled or covered. It must be there',
    call: 'tryToClick',
    traits: activation,
  },
  drag: {
    pattern: 'Drag <target> to <destination:target>',
    example: 'Drag text "Write tests" to region "Done"',
    description: 'Picks it up, by its handle if it has one, and drops it there',
    call: 'drag',
    traits: activation,
  },
  'scroll-to': {
    pattern: 'Scroll to <target>',
    example: 'Scroll to text "Row 500"',
    description: 'Brings it into view, and scrolls on through a list that draws only what shows',
    call: 'scrollTo',
    traits: scrolling,
  },
  scroll: {
    pattern: 'Scroll to the <edge> [of <target>]',
    example: 'Scroll to the bottom of list "Feed"',
    description: 'Goes to the `bottom` or the `top` of the page, or of the target',
    call: 'scrollToThe',
    traits: scrolling,
  },
};
