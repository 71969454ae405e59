import { AppFolder } from './app-folder.ts';
import { composeFile, composeStack } from './compose.ts';
import { djangoStack } from './django.ts';
import { frontAndApiStack } from './front-and-api.ts';
import { goStack } from './go.ts';
import { nodeStack } from './node.ts';
import { railsStack } from './rails.ts';
import { frontPage, type Stack } from './stack.ts';
import { testCommandIn } from './test-command.ts';

const unknown: Stack = {
  kind: 'unknown',
  description: 'no app that it knows how to start',
  app: {},
  entrance: frontPage,
};

/** Reads files, and runs nothing. */
export function detectStack(root: string, top: string): Stack {
  const folder = new AppFolder(root, top);
  const [stack, tests] = [stackIn(folder), testCommandIn(folder)];
  const description = tests.suite
    ? `${stack.description}, and the test command "${tests.suite.run}"`
    : stack.description;
  return { ...stack, description, tests, testId: testIdIn(folder) };
}

/** The commonest, where that is not `data-testid`. */
function testIdIn(folder: AppFolder): string | undefined {
  const markup = folder.text(/\.([jt]sx|vue|svelte|astro|html?|erb|ejs|hbs|tmpl)$/);
  const used = markup.match(/\bdata-(testid|test-id|test|cy|qa|e2e|automation-id)(?=["']?\s*[=:])/g) ?? [];
  const [[commonest] = []] = [...Map.groupBy(used, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  return commonest === 'data-testid' ? undefined : commonest;
}

function stackIn(folder: AppFolder): Stack {
  // The first three often have a package.json for their assets.
  const native =
    djangoStack(folder) ?? railsStack(folder) ?? goStack(folder) ?? frontAndApiStack(folder) ?? nodeStack(folder);
  if (!native) return composeStack(folder) ?? staticStack(folder) ?? unknown;
  const compose = composeFile(folder);
  const note = `The services in ${compose} are not started. If the app needs them, start them in "app.setup".`;
  return compose ? { ...native, notes: [...(native.notes ?? []), note] } : native;
}

function staticStack(folder: AppFolder): Stack | undefined {
  const site = ['.', 'public', 'site', 'www', 'docs'].find((name) => folder.has(`${name}/index.html`));
  if (!site) return undefined;
  const start = `python3 -m http.server \${port} --bind 127.0.0.1 --directory ${site}`;
  return { kind: 'static', description: 'a static site', app: { start }, entrance: frontPage };
}
