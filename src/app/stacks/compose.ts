import path from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import type { AppFolder } from './app-folder.ts';
import type { Stack } from './stack.ts';

const port = z.union([
  z.string(),
  z.number().transform(String),
  z.object({ published: z.coerce.string().default('') }).transform(({ published }) => `${published}:0`),
]);
const service = z.object({
  build: z.unknown().optional(),
  image: z.string().catch(''),
  ports: z.array(port).catch([]),
});
const composeShape = z.object({ services: z.record(z.string(), service) });
const supporting =
  /postgres|postgis|mysql|mariadb|mongo|redis|valkey|memcached|rabbit|kafka|elastic|mail|minio|adminer/;

export function composeFile(folder: AppFolder): string | undefined {
  return ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'].find((name) => folder.has(name));
}

export function composeStack(folder: AppFolder): Stack | undefined {
  const services = servicesIn(folder).filter(({ image, ports }) => ports.length && !supporting.test(image));
  const published = (services.find(({ build }) => build) ?? services[0])?.ports[0] ?? '';
  const [, variable, fixed] = /(?:\$\{?(\w+)(?:[^}]*\})?|(\d+)):\d+(?:\/tcp)?$/.exec(published) ?? [];
  if (!variable && !fixed) return undefined;
  const project = `proofgate-${path
    .basename(folder.root)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')}`;
  const compose = `docker compose --project-name ${project}`;
  return {
    kind: 'compose',
    description: 'a Compose file',
    entrance: { kind: 'any', path: '/' },
    app: {
      setup: `${compose} build`,
      start: `${compose} up --timeout 1`,
      timeout: '5m',
      ...(variable ? { env: { [variable]: '${port}' } } : { url: `http://127.0.0.1:${fixed}` }),
    },
    comments: {
      start: 'A project name of its own keeps its containers and volumes apart from yours.',
      url: 'The port is fixed, so stop your own containers first.',
      timeout: 'The first start pulls images.',
    },
    notes: [
      'Volumes last from run to run. Bind mounts, and volumes with a "name", are shared with your own containers: check that no database is in one.',
    ],
  };
}

function servicesIn(folder: AppFolder): z.output<typeof service>[] {
  try {
    const document = parse(folder.read(composeFile(folder) ?? ''), { merge: true, logLevel: 'error' });
    return Object.values(composeShape.parse(document).services);
  } catch {
    return [];
  }
}
