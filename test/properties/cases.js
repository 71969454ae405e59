import * as fc from 'fast-check';

/** PROPERTY_SEED draws other cases, and PROPERTY_RUNS that many of each. */
export const seed = Number(process.env.PROPERTY_SEED ?? 20_260_101);
export const runs = (usual) => Number(process.env.PROPERTY_RUNS ?? usual);

export const forAll = (usual, ...property) =>
  fc.assert(fc.property(...property), { seed, numRuns: runs(usual), includeErrorInReport: true });

/** For cases that share one run of the command line, and so cannot be shrunk. */
export const sample = (arbitrary, usual) => fc.sample(arbitrary, { seed, numRuns: runs(usual) });

export const joined = (pieces, maxLength, separator = '') =>
  fc.array(pieces, { maxLength, size: 'max' }).map((list) => list.join(separator));

const awkward = [
  ...'"\'`\\$%&#|*_~<>[](){}!?;:=+-/@., \t\n\r\0',
  '${x}',
  '${',
  '$(id)',
  '$1',
  '$&',
  '\\"',
  '\\|',
  '\\n',
  '\r\n',
  '```',
  '~~~',
  '--',
  '/*',
  "''",
  '%41',
  '?1',
  '<b>',
  '</script>',
  '<!--',
  '-->',
  ']]>',
  '&amp;',
  '&#10;',
  '[a](b)',
  '1.',
  '# ',
  '@all',
  '#12',
  'http://a.test/',
  'www.a.test',
  'a@b.test',
  'null',
  'true',
  '007',
  '1e3',
  'a',
  'Zz',
  'constructor',
  '__proto__',
  'é',
  '日本',
  '😀',
  '👩‍👧',
  '\ud83d',
  '\ude00',
  '\u202e',
  '\u2028',
  '\u00a0',
  '\ufeff',
  '\x1b[31m',
  '“',
  '”',
  '‘',
];

export const anyText = joined(
  fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...awkward) }, fc.string({ unit: 'binary', maxLength: 2 })),
  8,
);

/** What UTF-8 can carry to a program that ends its strings at NUL. */
export const portableText = anyText.map((text) => text.toWellFormed().replaceAll('\0', ''));
