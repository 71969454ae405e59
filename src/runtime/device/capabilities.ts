import fs from 'node:fs';
import path from 'node:path';

/** What to ask Appium for: the config's capabilities, with their placeholders filled in. */
export function sessionCapabilities(
  written: Record<string, unknown>,
  root: string,
  fill: (template: string) => string,
): Record<string, unknown> {
  const capabilities = JSON.parse(JSON.stringify(written), (_, part) => (typeof part === 'string' ? fill(part) : part));
  const app = capabilities['appium:app'];
  // The server would look in its own folder.
  if (typeof app === 'string' && fs.existsSync(path.resolve(root, app)))
    capabilities['appium:app'] = path.resolve(root, app);
  // Appium ends a session after a minute without a command, which a wait for mail can outlast.
  return { 'appium:newCommandTimeout': 600, ...capabilities };
}
