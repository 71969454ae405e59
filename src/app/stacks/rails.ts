import type { AppFolder } from './app-folder.ts';
import { type Entrance, frontPage, type Stack, scratchFile } from './stack.ts';

export function railsStack(folder: AppFolder): Stack | undefined {
  if (!folder.has('bin/rails') || !folder.has('config/application.rb')) return undefined;
  const adapter = /^\s*adapter:\s*(\w+)/m.exec(folder.read('config/database.yml'))?.[1];
  const isSqlite = adapter === 'sqlite3';
  // Rails merges this into database.yml, so a URL with only a name keeps the host and the login.
  const address = isSqlite ? `sqlite3:${scratchFile}` : `${adapter}:///proofgate_test`;
  const ruby = {
    ...(!folder.has('.ruby-version') && { 'ruby-version': 'ruby' }),
    ...(folder.root !== folder.top && { 'working-directory': folder.fromTop('.') }),
  };
  return {
    kind: 'rails',
    description: 'a Rails app',
    entrance: entrance(folder.read('config/routes.rb')),
    app: {
      setup: 'bundle check || bundle install',
      start: `${adapter ? 'bin/rails db:prepare && ' : ''}bin/rails server --binding 127.0.0.1 --port \${port} --pid \${scratch}/server.pid`,
      env: { RAILS_ENV: 'test', ...(adapter && { DATABASE_URL: address }) },
    },
    database: isSqlite ? `sqlite:${scratchFile}` : undefined,
    comments: { env: 'The test environment keeps your development data out of reach.' },
    // The runner's own Ruby is seldom the version that the app names, and installs gems only as root.
    runtime: [{ uses: 'ruby/setup-ruby@v1', ...(Object.keys(ruby).length > 0 && { with: ruby }) }],
    notes:
      adapter && !isSqlite
        ? [
            `The app gets a ${adapter} database named proofgate_test. Add that server to the workflows under "services".`,
          ]
        : [],
  };
}

/** The welcome page is served in development only. */
function entrance(routes: string): Entrance {
  if (/^\s*root\b/m.test(routes)) return frontPage;
  return /^\s*get ['"]\/?up['"]/m.test(routes) ? { kind: 'endpoint', path: '/up' } : { kind: 'any', path: '/' };
}
