import * as z from 'zod';
import type { AppFolder } from './app-folder.ts';
import type { WorkflowStep } from './stack.ts';

const texts = z.record(z.string(), z.string()).catch({});
const manifestShape = z.object({
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  engines: texts,
  packageManager: z.string().catch(''),
});

type Manifest = z.output<typeof manifestShape>;

export interface NodePackage {
  scripts: Record<string, string | undefined>;
  dependencies: string[];
  /** Installs and builds, as far as there is anything to. */
  setup?: string;
  install: string;
  /** What goes before the name of a script, and before that of an installed program. */
  run: string;
  exec: string;
  runtime: WorkflowStep[];
}

const lockfiles: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};

export function readPackage(folder: AppFolder): NodePackage {
  const manifest = manifestAt(folder, 'package.json');
  const lockfile = folder.nearest(...Object.keys(lockfiles)) ?? '';
  const workspace = manifestAt(folder, lockfile.replace(/[^/]*$/, 'package.json'));
  const [, named, version] = /^(\w+)@(\d[\w.-]*)/.exec(manifest.packageManager || workspace.packageManager) ?? [];
  const { install, run, exec, tool } = manager(named ?? lockfiles[lockfile.replace(/.*\//, '')], version, lockfile);
  const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const versionFile = folder.nearest('.nvmrc', '.node-version') ?? (manifest.engines.node && 'package.json');
  return {
    scripts: manifest.scripts,
    dependencies,
    install,
    run,
    exec,
    setup: [dependencies.length && install, manifest.scripts.build && `${run} build`].filter(Boolean).join(' && '),
    runtime: [
      ...(versionFile
        ? [{ uses: 'actions/setup-node@v6', with: { 'node-version-file': folder.fromTop(versionFile) } }]
        : []),
      ...(tool ? [{ run: tool }] : []),
    ],
  };
}

function manager(name: string | undefined, version: string | undefined, lockfile: string) {
  const frozen = lockfile ? ' --frozen-lockfile' : '';
  const tool = `npm install --global ${name}${version ? `@${version}` : ''}`;
  if (name === 'pnpm') return { install: `pnpm install${frozen}`, run: 'pnpm run', exec: 'pnpm exec', tool };
  if (name === 'bun') return { install: `bun install${frozen}`, run: 'bun run', exec: 'bun run', tool };
  if (name === 'yarn') {
    const commands = { run: 'yarn run', exec: 'yarn run' };
    return version && !version.startsWith('1.')
      ? { ...commands, install: 'yarn install --immutable', tool: 'corepack enable' }
      : { ...commands, install: `yarn install${frozen}` };
  }
  // This follows the lockfile too. `npm ci` would empty node_modules on each run, under a developer's own server.
  return { install: 'npm install --no-save --no-audit --no-fund', run: 'npm run', exec: 'npx' };
}

function manifestAt(folder: AppFolder, name: string): Manifest {
  try {
    return manifestShape.parse(JSON.parse(folder.read(name)));
  } catch {
    return manifestShape.parse({});
  }
}
