/** The plugin's skill, as a section of AGENTS.md for other agents. */

import fs from 'node:fs';
import { packageFile } from '../../core/package-files.ts';

const heading = '## proofgate';

/** Says whether it was added. A file that has the section keeps it as it is. */
export function addAgentGuide(file: string): boolean {
  const before = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  if (before.split(/\r?\n/).includes(heading)) return false;
  const skill = fs.readFileSync(packageFile('plugin/skills/proofgate/SKILL.md'), 'utf8').replaceAll('\r\n', '\n');
  const body = skill.replace(/^---\n.*?\n---\n+/s, '').replace(/^<!-- (generated|end).*\n/gm, '');
  // Its headings go one level down, but not those of the examples.
  const lowered = body.replace(/^```.*?^```|^#+ /gms, (part) => (part.startsWith('#') ? `#${part}` : part));
  fs.appendFileSync(file, `${before.trim() === '' ? '' : before.endsWith('\n') ? '\n' : '\n\n'}${lowered}`);
  return true;
}
