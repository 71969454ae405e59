/** What a response should never hold. */

const passwordHash =
  /\$2[aby]\$\d\d\$[./A-Za-z\d]{53}|\$argon2(?:id|i|d)\$v=\d+\$|\$(?:scrypt|pbkdf2[\w-]*|[156])\$[\w=,./+]+\$[\w./+$=]{16,}|\b(?:pbkdf2(?:_sha\d+|:sha\d+)|scrypt)[$:]\d+[$:][\w$:./+=]{16,}/;
const hashField =
  /"(?:\w*passw(?:or)?d_?(?:hash|digest)|(?:hashed|encrypted)_?password|pw_?hash|passw(?:or)?d)"\s*:\s*"(?!\*)[\w$:./+=-]{20,}"/i;
const stackTraces = [
  /\bat [^\n]{0,200}(?:\/|\\)[\w.-]+\.[cm]?[jt]sx?:\d+:\d+[\s\S]{0,300}?\bat [^\n]{0,200}:\d+:\d+/,
  /Traceback \(most recent call last\)/,
  /\bat [a-z][\w$]*(?:\.[\w$<>]+){2,}\(\w+\.(?:java|kt|scala):\d+\)/,
  /goroutine \d+ \[running\]/,
  /\.rb:\d+:in (?:[`']|&#39;)/,
  /Stack trace:\s*(?:\\n|<br ?\/?>)?\s*#0 /,
  /\bat [\w.<>`]+\([^\n]{0,200}\) in [^\n]{1,200}:line \d+/,
];

export const holdsPasswordHash = (text: string) => passwordHash.test(text) || hashField.test(text);
/** One that a page marks as code is an example. */
export function holdsStackTrace(text: string): boolean {
  const outsideExamples = text.replace(/<pre\b[^<>]{0,200}>\s?<code\b[^<>]{0,200}>[^<]*/g, '');
  return stackTraces.some((pattern) => pattern.test(outsideExamples));
}

export const isPasswordName = (name: string) => /pass(word|wd|phrase)|^(pass|pw|pwd|retype)$/i.test(name);

/** The named values of a JSON, form or multipart body. */
export function fieldsIn(body: string): [name: string, value: string][] {
  if (body.startsWith('--'))
    return [...body.matchAll(/name="([^"]*)"\r\n\r\n([^\r]*)/g)].map(([, name = '', value = '']) => [name, value]);
  const fields: [string, string][] = [];
  try {
    JSON.parse(body, (name, value) => {
      if (typeof value === 'string') fields.push([name, value]);
      return value;
    });
    return fields;
  } catch {
    return [...new URLSearchParams(body)];
  }
}

/** One that was also given as a name, or is a common word, would be found where it is no password. */
export function passwordsAmong(fields: [name: string, value: string][]): string[] {
  const others = fields
    .filter(([name]) => !isPasswordName(name) && !/confirm|repeat|again/i.test(name))
    .map(([, value]) => value);
  const isDistinct = (value: string) =>
    value.length >= 6 &&
    !/^(password|secret|administrator|superuser|manager|editor|viewer|member|customer|welcome)$/i.test(value) &&
    !others.some((other) => other.includes(value));
  return [
    ...new Set(fields.filter(([name, value]) => isPasswordName(name) && isDistinct(value)).map(([, value]) => value)),
  ];
}
