const base64 = (text) => Buffer.from(text).toString('base64');
const percent = (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&');

/** The ways in which an app may write a secret back. */
export function echoes(secret) {
  const aligned = ['', 'a', 'ab'].map((before) => base64(`${before}${secret}, and more`));
  const lines = (text, end) => text.replace(/.{76}/g, `$&${end}`);
  const long = base64(`${'-'.repeat(50)}${secret}`);
  return [
    secret,
    JSON.stringify(secret),
    encodeURIComponent(secret),
    encodeURIComponent(encodeURIComponent(secret)),
    new URLSearchParams({ v: secret }).toString(),
    percent(secret),
    percent(secret).toUpperCase(),
    base64(secret),
    ...aligned,
    ...aligned.map((text) => text.replaceAll('+', '-').replaceAll('/', '_')),
    ...aligned.map(encodeURIComponent),
    ...aligned.map((text) => text.replaceAll('/', '\\/')),
    lines(long, '\n'),
    lines(long, '\r\n'),
    base64(JSON.stringify({ v: secret })),
  ];
}

const entities = { amp: '&', lt: '<', gt: '>', quot: '"' };
const controls = { n: '\n', r: '\r', t: '\t' };

/** Each works on Latin-1, a character to a byte. */
const decoders = [
  (text) => text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
  (text) => text.replaceAll('+', ' '),
  (text) => text.replace(/\\(["\\/nrt])/g, (_, char) => controls[char] ?? char),
  (text) => text.replace(/&(amp|lt|gt|quot);/g, (_, name) => entities[name]),
];

function fromBase64(text) {
  const runs = new Set(text.replace(/\r?\n */g, '').match(/[\w+/-]{8,}/g));
  return [...runs]
    .flatMap((run) => [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), 'base64').toString('latin1')))
    .join('\n');
}

/** Looks for secrets by decoding the content, and so shares no list of spellings with the redactor. */
export function secretsIn(content, secrets) {
  let views = new Set([Buffer.from(content).toString('latin1')]);
  for (let depth = 0; depth < 2; depth++)
    views = new Set([...views].flatMap((view) => [view, ...decoders.map((decode) => decode(view))]));
  const decoded = [...views].map(fromBase64);
  const all = [...views, ...decoded, ...decoded.map(decoders[2])];
  return secrets.filter((secret) => all.some((view) => view.includes(Buffer.from(secret).toString('latin1'))));
}
