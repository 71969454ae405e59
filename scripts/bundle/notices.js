import fs from 'node:fs';
import path from 'node:path';

export const noticesFile = 'THIRD-PARTY-NOTICES.txt';

const preamble = `The files in this folder include code from the packages below, each under its own licence.
The source of each is the npm package of that name and version.`;

/** The licence and notices of every package that one of `inputs` belongs to. */
export function renderNotices(root, inputs) {
  const folders = new Set(inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]).filter(Boolean));
  const notices = new Set([...folders].map((folder) => noticeOf(path.join(root, folder))));
  return `${[preamble, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

function noticeOf(folder) {
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice|third-?party)/i.test(entry.name))
    .map((entry) => entry.name)
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), 'utf8').replace(/\r\n?/g, '\n').trim());
  const licence = manifest.license?.type ?? manifest.license ?? manifest.licenses?.map(({ type }) => type).join(' OR ');
  if (!licence && !texts.length) throw new Error(`${manifest.name} states no licence, so it cannot be bundled.`);
  const heading = `${manifest.name} ${manifest.version}\nLicence: ${licence ?? 'see below'}`;
  return [heading, ...(texts.length ? texts : [withoutLicenceFile(folder, manifest)])].join('\n\n');
}

/** Older packages keep their licence at the end of the README. */
function withoutLicenceFile(folder, { author }) {
  const readme = fs.readdirSync(folder).find((name) => /^readme/i.test(name));
  const text = readme ? fs.readFileSync(path.join(folder, readme), 'utf8').replace(/\r\n?/g, '\n') : '';
  const section = /^#+ licen[cs]e\b.*\n([\s\S]*copyright[\s\S]*)/im.exec(text)?.[1];
  return section?.trim() ?? `The package has no licence file.${author ? ` Author: ${author.name ?? author}` : ''}`;
}
