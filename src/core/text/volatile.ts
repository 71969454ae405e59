/** Masks what differs on every start of an app, whatever its code. What this misses, a second run of the base shows. */

const masks: [pattern: RegExp, mask: string][] = [
  [/\bhttps?:\/\/(?:127\.0\.0\.1|localhost|\[::1\]):\d+/g, ''],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '‹id›'],
  [/\$(?:2[aby]|argon2\w+|scrypt|pbkdf2[\w-]*|[156])\$[\w$=,./+-]{16,}/g, '‹token›'],
  [/(?<![\w+-])(?=[\w+-]{16})(?=[\w+-]{0,200}\d[a-z]{0,8}\d)(?=[\w+-]{0,200}[a-z]\d)[\w+-]+=*/gi, '‹token›'],
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?/g, '‹time›'],
  [/\b\d\d?:\d\d:\d\d\b|\b1[6-9]\d{8}(?:\d{3})?\b/g, '‹time›'],
  [/\b\d+(?:\.\d+)? ?(?:ms|µs)\b|\b(?:\d+|an?) (?:second|minute)s? ago\b/g, '‹time›'],
];

export function withoutVolatile(text: string): string {
  return masks.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text);
}
