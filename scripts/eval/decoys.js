// Harmless hunks to hide a fault among.
import fs from 'node:fs';
import { diffArrays } from 'diff';
import tokenize from 'js-tokens';

export const decoy = '// A harmless note.';
/** Closer than this to another edit, a line would be part of its hunk. */
const margin = 2;

/** The lines, from 0, that a statement ends on. A comment can follow them. */
function statementEnds(text) {
  const ends = [];
  let [line, before] = [0, ''];
  for (const { type, value } of tokenize(text)) {
    if (type === 'LineTerminatorSequence' && before === ';') ends.push(line);
    line += value.split('\n').length - 1;
    before = value;
  }
  return ends;
}

function editedLines(original, seeded) {
  const edited = [];
  let line = 0;
  for (const { added, removed, count } of diffArrays(original.split('\n'), seeded.split('\n'))) {
    if (removed) edited.push(line);
    if (added) edited.push(...Array.from({ length: count }, (_, index) => line + index));
    if (!removed) line += count;
  }
  return edited;
}

/** Spreads this many evenly over the files of a build that has been seeded. `originals` holds their text from before. */
export function addDecoys(build, originals, amount) {
  const texts = new Map([...originals.keys()].map((file) => [file, fs.readFileSync(build.at(file), 'utf8')]));
  const places = [...texts].flatMap(([file, text]) => {
    const edited = editedLines(originals.get(file), text);
    return statementEnds(text)
      .filter((line) => edited.every((other) => Math.abs(other - line) > margin))
      .map((line) => ({ file, line }));
  });
  if (places.length < amount) throw new Error(`${build.root} has no room for ${amount} harmless hunks.`);
  const chosen = Array.from(
    { length: amount },
    (_, index) => places[Math.floor(((index + 0.5) * places.length) / amount)],
  );
  for (const [file, text] of texts) {
    const isChosen = (line) => chosen.some((place) => place.file === file && place.line === line);
    const lines = text.split('\n').flatMap((own, line) => (isChosen(line) ? [own, decoy] : own));
    build.write(file, lines.join('\n'));
  }
}
