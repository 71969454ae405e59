import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { Config } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { displayPath, isInside, readTextFile } from '../../core/text/text-file.ts';
import { git, topOf } from '../../git/git.ts';
import { shellQuote } from '../../steps/shell.ts';

const groups = z
  .array(z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })) }))
  .default([]);
const settingsShape = z.looseObject({ hooks: z.looseObject({ PreToolUse: groups, Stop: groups }).prefault({}) });
const isOurs = (command = '') => / hook (edit|stop)\b.*\|\| exit 2$/.test(command);

/** A path that holds only on this machine goes in git's config, which is not committed. */
const pathSetting = 'proofgate.cli';
const installedCli = `$(git -C "$CLAUDE_PROJECT_DIR" config ${pathSetting} || command -v proofgate)`;

/** With exit code 1 Claude Code shows the message and goes on. To refuse would stop even the command that installs us. */
const unlessInstalled = `[ -x "$cli" ] || { echo 'proofgate was not found, so its hooks check nothing. Install it, and run "proofgate hook install".' >&2; exit 1; }`;

/** Adds the hooks to Claude Code's settings for the project, and keeps all else that is there. Gives the file. */
export function installHooks(config: Config, cli: string): string {
  const top = topOf(config.root) ?? config.root;
  const file = path.join(top, '.claude/settings.json');
  const settings = readSettings(file);
  const at = (name: string) =>
    isInside(top, name) ? `"$CLAUDE_PROJECT_DIR"/${shellQuote(path.relative(top, name) || '.')}` : shellQuote(name);
  const configFlag = config.exists ? ` --config ${at(fs.realpathSync(config.file))}` : '';
  const isInProject = isInside(top, cli);
  if (!isInProject) git(top, 'config', '--local', pathSetting, cli);
  const findCli = `cli=${isInProject ? at(cli) : installedCli}; ${unlessInstalled}`;
  for (const [event, name, matcher] of [
    ['PreToolUse', 'edit', 'Edit|Write|MultiEdit|NotebookEdit|Bash'],
    ['Stop', 'stop', undefined],
  ] as const) {
    // Only exit code 2 blocks, so a missing Node must give that too.
    const command = `${findCli}; "$cli" hook ${name}${configFlag} || exit 2`;
    const others = settings.hooks[event]
      .map((group) => ({ ...group, hooks: group.hooks.filter((hook) => !isOurs(hook.command)) }))
      .filter(({ hooks }) => hooks.length > 0);
    settings.hooks[event] = [...others, { matcher, hooks: [{ type: 'command', command }] }];
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify(settings, null, 2)}\n`);
  return displayPath(file);
}

function readSettings(file: string): z.output<typeof settingsShape> {
  const text = fs.existsSync(file) ? readTextFile(file, 'settings') : '{}';
  try {
    return settingsShape.parse(JSON.parse(text));
  } catch {
    throw InputError.at(
      { file: displayPath(file) },
      'This is not JSON with "hooks" as Claude Code reads them. Mend it, and run this again.',
    );
  }
}
