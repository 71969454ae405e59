/** What the source of a server with no framework conventions says about its port, data and routes. */
import { type Entrance, frontPage, ownDatabaseNote, type Stack, scratchFile } from './stack.ts';

const variable = /(?:\benv\.|\benv\[['"]|(?:Getenv|LookupEnv)\(")([A-Z][A-Z0-9_]*)|\{([^{}]*)\}\s*=\s*process\.env/g;
const databaseFile = /^(DATABASE|DB|(DATABASE|DB|SQLITE)_(PATH|FILE))$/;
const databaseDriver =
  /["'`](node:sqlite|(better-)?sqlite3|pg|postgres|mysql2?(\/promise)?|mongo(db|ose)|@prisma\/client|drizzle-orm|knex|sequelize|typeorm|database\/sql|gorm\.io\/gorm|github\.com\/jackc\/pgx[\w/]*)["'`]/;

export function variablesRead(source: string): string[] {
  return [...source.matchAll(variable)].flatMap(([, one, many]) => one ?? many?.match(/\b[A-Z][A-Z0-9_]*/g) ?? []);
}

/** Points the app at a scratch database and the inbox, where it has variables for them. */
export function storesIn(source: string): { env: Record<string, string>; database?: string; notes: string[] } {
  const names = variablesRead(source);
  const file = /sqlite/i.test(source) ? names.find((name) => databaseFile.test(name)) : undefined;
  return {
    env: {
      ...(file && { [file]: scratchFile }),
      ...(names.includes('SMTP_PORT') && {
        ...(names.includes('SMTP_HOST') && { SMTP_HOST: '127.0.0.1' }),
        SMTP_PORT: '${smtp.port}',
      }),
    },
    database: file && `sqlite:${scratchFile}`,
    notes: !file && databaseDriver.test(source) ? [ownDatabaseNote] : [],
  };
}

/** `fixed` is a port that the source spells out, which counts only if it reads no variable for one. */
export function portIn(source: string, fixed: string | undefined): Pick<Stack['app'], 'url' | 'env'> {
  const names = variablesRead(source);
  const name = ['PORT', 'APP_PORT', 'HTTP_PORT', 'SERVER_PORT'].find((one) => names.includes(one));
  return !name && fixed ? { url: `http://127.0.0.1:${fixed}` } : { env: { [name ?? 'PORT']: '${port}' } };
}

export const fixedPortComment = 'The port is fixed, so stop your own copy first. Better: have the app read ${port}.';

export function entranceIn(source: string, hasPages: boolean): Entrance {
  const hasRoot = /["'`](GET )?\/(\{\$\})?["'`]|\.static\(/.test(source);
  const hasRoutes = /["'`](GET )?\/\w/.test(source);
  const isHtml = hasPages || /text\/html|<(!doctype|html|body|h1)\b/i.test(source);
  if (isHtml && (hasRoot || !hasRoutes)) return frontPage;
  const health = /["'`](?:GET )?(\/(?:healthz?|ping))["'`]/.exec(source)?.[1];
  if (health) return { kind: 'endpoint', path: health };
  return { kind: hasRoot || (!hasRoutes && source.includes('createServer')) ? 'endpoint' : 'any', path: '/' };
}
