/** Bugs that can be switched on with FAULT, to see them caught. The README describes each. */
const known = [
  'no-row',
  'no-mail',
  'broken-confirm-link',
  'invisible-thanks',
  'duplicate-subscriber',
  'api-500',
  'open-admin',
  'empty-digest',
  'german-archive',
  'crash-on-boot',
  'mail-provider-down',
  'small-tap-targets',
  'console-error',
  'overflow',
  'broken-image',
  'low-contrast',
  'slow-api',
  'double-submit',
  'lost-emoji',
];

export const faults = process.env.FAULT?.match(/[^,\s]+/g) ?? [];

const unknown = faults.find((name) => !known.includes(name));
if (unknown) {
  console.error(`FAULT names "${unknown}", which is not one of: ${known.join(', ')}`);
  process.exit(2);
}

export function fault(name) {
  return faults.includes(name);
}
