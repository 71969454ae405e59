import type { Device } from '../../core/device.ts';
import type { Text } from '../step.ts';
import { type Rows, type Traits, touchesNothing } from './traits.ts';

export type SettingStep =
  | { kind: 'use-device'; device: Device }
  | { kind: 'use-slow-network' }
  | { kind: 'use-header' | 'use-login' | 'use-region'; value: Text }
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
