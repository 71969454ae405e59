import { stringify } from 'yaml';

/**
 * A suite with a test for each key of `tests.json`. Each run takes the next letter of its value, and the last one repeats:
 * P passes, F fails and S is skipped. "skip" is the reason for that, and "exit" the exit code.
 */
const runner = `import fs from 'node:fs';
const { exit, skip = '', ...tests } = JSON.parse(fs.readFileSync('tests.json', 'utf8'));
const inner = { P: '', F: '<failure message="Off by one"/>', S: '<skipped message="' + skip + '"/>' };
const cases = Object.entries(tests).map(([name, [now]]) => '<testcase name="' + name + '">' + inner[now] + '</testcase>');
const rest = Object.entries(tests).map(([name, letters]) => [name, letters.slice(1) || letters]);
if (Object.values(tests).some((letters) => letters.length > 1))
  fs.writeFileSync('tests.json', JSON.stringify({ exit, skip, ...Object.fromEntries(rest) }));
fs.writeFileSync('report.xml', '<testsuites>' + cases.join('') + '</testsuites>');
console.log('ALL TESTS PASSED');
process.exitCode = exit ?? Number(Object.values(tests).some(([now]) => now === 'F'));`;

export const suiteConfig = (own = {}, settings = {}) =>
  stringify({ suites: [{ name: 'unit', run: 'node run.mjs', report: 'report.xml', ...own }], ...settings });

export const suiteFiles = (tests, own, settings) => ({
  '.gitignore': '.proofgate\nreport.xml\nstate\n',
  'proofgate.yml': suiteConfig(own, settings),
  'run.mjs': runner,
  'tests.json': JSON.stringify(tests),
});
