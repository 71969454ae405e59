import fs from 'node:fs';
import path from 'node:path';
import tokenize from 'js-tokens';

/** A folder under src/ imports only from itself and from rows above its own. */
const rows = [
  ['core'],
  ['steps'],
  ['page'],
  ['audits'],
  ['config'],
  ['runtime'],
  ['spec', 'judge'],
  ['app', 'git', 'evidence', 'memory', 'model', 'github'],
  ['render', 'fixture'],
  ['run', 'report'],
  ['agent'],
  ['flows'],
  ['mcp'],
  ['cli', 'actions'],
];

const ownedPackages = [
  { owners: ['runtime/browser', 'fixture', 'run/rendered'], pattern: /^(playwright(-core)?(\/|$)|@playwright\/)/ },
  { owners: ['github'], pattern: /^(octokit(\/|$)|@octokit\/|@actions\/github(\/|$))/ },
  { owners: ['model'], pattern: /^@anthropic-ai\// },
];

const rowOf = (folder) => rows.findIndex((row) => row.includes(folder));

/** Read from tokens, since a compiler drops type imports and a pattern would match comments and templates. */
function* importsOf(source) {
  let line = 1;
  let before = [];
  for (const { type, value } of tokenize(source)) {
    const isText = type === 'StringLiteral' || type === 'NoSubstitutionTemplate';
    if (isText && /(?<!\. )\b(from|import|(import|require) \()$/.test(before.join(' '))) {
      yield { specifier: value.slice(1, -1), line };
    }
    if (!/Comment|WhiteSpace|LineTerminator/.test(type)) before = [...before.slice(-2), value];
    line += value.split('\n').length - 1;
  }
}

function objectionTo(file, specifier) {
  const [folder] = file.split('/');
  if (!specifier.startsWith('.')) {
    const owners = ownedPackages.find(({ pattern }) => pattern.test(specifier))?.owners.map((owner) => `${owner}/`);
    const mayImport = owners?.some((owner) => file.startsWith(owner)) ?? true;
    return mayImport ? undefined : `only ${owners.join(', ')} may import ${specifier}`;
  }
  const target = path.posix.join(path.posix.dirname(file), specifier);
  if (target === '../package.json') return undefined;
  const [targetFolder] = target.split('/');
  if (targetFolder === folder || (rowOf(targetFolder) >= 0 && rowOf(targetFolder) < rowOf(folder))) return undefined;
  return `${folder}/ may not import ${specifier}, which is not in a row above it`;
}

function violationsIn(src, file) {
  if (rowOf(file.split('/')[0]) < 0) return [`src/${file}: its folder has no row in scripts/check-imports.js`];
  return [...importsOf(fs.readFileSync(path.join(src, file), 'utf8'))].flatMap(({ specifier, line }) => {
    const objection = objectionTo(file, specifier);
    return objection ? [`src/${file}:${line}: ${objection}`] : [];
  });
}

const src = path.join(process.argv[2] ?? path.dirname(import.meta.dirname), 'src');
const files = fs.globSync('**/*.{ts,js}', { cwd: src }).map((file) => file.replaceAll(path.sep, '/'));
const violations = files.length ? files.sort().flatMap((file) => violationsIn(src, file)) : [`${src}: no source files`];
for (const violation of violations) console.error(violation);
if (violations.length) process.exitCode = 1;
else console.log(`The imports of ${files.length} files follow the rows.`);
