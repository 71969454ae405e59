import type { Device } from '../../core/device.ts';
import type { Text } from '../step.ts';
import { needsBrowser, type Rows, type Traits, touchesNothing } from './traits.ts';

export type SettingStep =
  | { kind: 'use-device'; device: Device }
  | { kind: 'use-slow-network' | 'use-offline' | 'use-online' | 'use-dark-mode' }
  | { kind: 'use-header' | 'use-login' | 'use-region' | 'use-time'; value: Text }
  | { kind: 'advance-time'; duration: number }
  | { kind: 'set-cookie' | 'set-storage'; name: Text; value: Text }
  | { kind: 'act-as'; name: Text };

const ofBrowser: Traits = {
  ...touchesNothing,
  onDevice: { obstacle: 'the device and its network are those of "mobile.capabilities"' },
};

export const settingForms: Rows<SettingStep> = {
  'use-device': {
    pattern: 'Use <device>',
    example: 'Use phone',
    description: 'Becomes a phone (375 px), tablet (768) or desktop (1280), keeping the page',
    call: 'useDevice',
    traits: ofBrowser,
  },
  'use-slow-network': {
    pattern: 'Use slow network',
    example: 'Use slow network',
    description: 'Slows the browser to 1.6 Mbit/s and 560 ms a request',
    call: 'useSlowNetwork',
    traits: ofBrowser,
  },
  'use-offline': {
    pattern: 'Use offline',
    example: 'Use offline',
    description: "Takes the actor's browser off the network",
    call: 'useOffline',
    traits: ofBrowser,
  },
  'use-online': {
    pattern: 'Use online',
    example: 'Use online',
    description: 'Puts it back',
    call: 'useOnline',
    traits: ofBrowser,
  },
  'use-dark-mode': {
    pattern: 'Use dark mode',
    example: 'Use dark mode',
    description: 'Tells pages that the actor prefers dark colours',
    call: 'useDarkMode',
    traits: ofBrowser,
  },
  'use-time': {
    pattern: 'Use time <value:text>',
    example: 'Use time "2031-05-01T09:00:00Z"',
    description: "Sets the clock of the actor's browser, which runs on from there. The server's does not move",
    call: 'useTime',
    traits: { ...touchesNothing, onDevice: needsBrowser },
  },
  'advance-time': {
    pattern: 'Advance time by <duration>',
    example: 'Advance time by 2h',
    description: "Moves that clock on, and fires the page's timers that fall due",
    call: 'advanceTime',
    traits: { ...touchesNothing, onDevice: needsBrowser, changesApp: true },
  },
  'set-cookie': {
    pattern: 'Set cookie <name:text> to <value:text>',
    example: 'Set cookie "consent" to "yes"',
    description: "Gives the actor a cookie for the app's host",
    call: 'setCookie',
    traits: { ...touchesNothing, gives: ['cookies'], needsApp: true, onDevice: needsBrowser },
  },
  'set-storage': {
    pattern: 'Set storage <name:text> to <value:text>',
    example: 'Set storage "theme" to "dark"',
    description: "Puts a value in the app's local storage, also before any page is open",
    call: 'setStorage',
    traits: { ...touchesNothing, needsApp: true, onDevice: needsBrowser },
  },
  'use-region': {
    pattern: 'Use region <value:text>',
    example: 'Use region "de"',
    description: 'Puts this actor in one of the [regions](regions.md) of the config; as the first step, every actor',
    call: 'useRegion',
    // Bringing a VPN up has a limit of its own.
    traits: { ...ofBrowser, writtenBy: 'people', allowanceMs: Infinity },
  },
  'use-header': {
    pattern: 'Use header <value:text>',
    example: 'Use header "X-Tenant: acme"',
    description: "Adds a header to the actor's requests to the app",
    call: 'useHeader',
    traits: touchesNothing,
  },
  'use-login': {
    pattern: 'Use login <value:text>',
    example: 'Use login "admin:${secrets.ADMIN_PASSWORD}"',
    description: "Adds basic authentication to the actor's requests to the app",
    call: 'useLogin',
    traits: touchesNothing,
  },
  'act-as': {
    pattern: 'Act as <name:text>',
    example: 'Act as "bob"',
    description: 'Changes to that actor, who has a browser, cookies and settings of their own',
    call: 'actAs',
    traits: { ...touchesNothing, onDevice: { obstacle: 'there is one device, and so one actor' } },
  },
};
