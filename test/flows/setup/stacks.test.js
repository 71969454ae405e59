import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { repositoryWith } from './repository.js';

const manage = "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'shop.settings')";

/** For each: the files, the kind, and what the config, the first spec and the verify workflow must hold. */
const cases = {
  'Next.js with pnpm': {
    kind: 'next',
    files: {
      'package.json': { scripts: { build: 'next build', start: 'next start' }, dependencies: { next: '1' } },
      'pnpm-lock.yaml': '',
    },
    config: [/setup: pnpm install --frozen-lockfile && pnpm run build/, /next start .*--port \$\{port\}/],
    workflow: /^ +- run: npm install --global pnpm$/m,
  },
  Vite: {
    kind: 'vite',
    files: { 'package.json': { scripts: { dev: 'vite', build: 'vite build' }, devDependencies: { vite: '1' } } },
    config: [/vite preview .*--port \$\{port\} --strictPort/],
  },
  'two scripts, joined by a variable, with a CORS rule and a test id': {
    kind: 'front-and-api',
    files: {
      'package.json': { scripts: { dev: 'vite', 'start:api': 'node backend/app.js' }, devDependencies: { vite: '1' } },
      'backend/app.js':
        'app.use(cors({ origin: `http://localhost:${process.env.PORT}` })).listen(process.env.VITE_BACKEND_PORT);',
      'src/App.jsx': '<a data-test="home" href={`http://localhost:${import.meta.env.VITE_BACKEND_PORT}`} />',
    },
    config: [
      /url: http:\/\/localhost:\$\{port\}/,
      /VITE_BACKEND_PORT: \$\{api\.port\}/,
      /api:\n +start: npm run start:api/,
      /test-id: data-test\n/,
    ],
  },
  'a workspace whose front end has a proxy setting': {
    kind: 'front-and-api',
    files: {
      'package.json': { workspaces: ['apps/*'] },
      'apps/web/package.json': { scripts: { dev: 'vite' }, devDependencies: { vite: '1' } },
      'apps/web/vite.config.js': "export default { server: { proxy: { '/api': 'http://localhost:4000' } } };",
      'apps/api/package.json': { scripts: { start: 'node main.js' }, dependencies: { express: '1' } },
      'apps/api/main.js': 'app.listen(process.env.PORT ?? 4000);',
    },
    config: [
      /setup: npm install [^&]*\n/,
      /start: cd apps\/web && npx vite /,
      /start: cd apps\/api && npm run start\n +port: 4000\n +env:\n +PORT: \$\{api\.port\}/,
    ],
  },
  'two folders, joined by an address': {
    kind: 'front-and-api',
    files: {
      'client/package.json': { scripts: { dev: 'vite' }, devDependencies: { vite: '1' } },
      'client/api.js': "const base = import.meta.env.VITE_API_URL || 'http://localhost:5000/api';",
      'server/package.json': { scripts: { dev: 'node index.js' }, dependencies: { express: '1' } },
      'server/index.js': 'app.use(cors({ origin: process.env.CLIENT_URL })).listen(process.env.PORT);',
    },
    config: [
      /\(cd client && npm install .*\) && \(cd server/,
      /VITE_API_URL: http:\/\/localhost:\$\{api\.port\}\/api/,
      /CLIENT_URL: \$\{url\}/,
    ],
  },
  'a server with a fixed port, which only builds with Vite': {
    kind: 'node',
    files: {
      'package.json': { scripts: { start: 'node api.js', build: 'vite build' }, devDependencies: { vite: '1' } },
      'api.js': "require('pg'); app.get('/health', up); app.listen(4100);",
    },
    config: [/start: npm run start/, /url: http:\/\/127.0.0.1:4100/, /# database:/],
    spec: /Send GET \/health/,
    note: /throwaway/,
  },
  'Django with routes of its own, and a package.json for its assets': {
    kind: 'django',
    files: {
      'manage.py': manage,
      'requirements.txt': 'django',
      'shop/urls.py': "[path('staff/', admin.site.urls), path('cart/', cart)]",
      'package.json': { scripts: { start: 'webpack' } },
    },
    config: [/runserver 127.0.0.1:\$\{port\}/, /MODULE: qa.django_settings/, /^database: sqlite:\$\{scratch\}/m],
    spec: /Open \/staff\/login\//,
  },
  Rails: {
    kind: 'rails',
    files: {
      'bin/rails': '',
      'config/application.rb': '',
      'config/database.yml': 'default:\n  adapter: sqlite3',
      'config/routes.rb': '  get "up" => "rails/health#show"\n  # root "posts#index"',
    },
    config: [/RAILS_ENV: test/, /DATABASE_URL: sqlite3:\$\{scratch\}/],
    spec: /Send GET \/up/,
    workflow: /uses: ruby\/setup-ruby/,
  },
  'Go with a flag for its address': {
    kind: 'go',
    files: {
      'go.mod': 'module shop',
      'cmd/migrate/main.go': 'func main() {}',
      'cmd/shop/main.go': 'func main() { http.ListenAndServe(*flag.String("addr", ":8080", ""), nil) }',
    },
    config: [/go build -o .proofgate\/app .\/cmd\/shop/, /-addr 127.0.0.1:\$\{port\}/],
  },
  Compose: {
    kind: 'compose',
    files: {
      'compose.yaml': {
        services: { db: { image: 'postgres', ports: ['5432:5432'] }, web: { build: '.', ports: ['${WEB:-80}:3000'] } },
      },
    },
    config: [/--project-name proofgate-\S+ up/, /WEB: \$\{port\}/],
  },
  'static HTML': { kind: 'static', files: { 'public/index.html': '<h1>Hi</h1>' }, config: [/--directory public/] },
  'files that do not parse': {
    kind: 'unknown',
    files: { 'package.json': '{', 'compose.yaml': '[' },
    config: [/^# app:/m],
  },
};

describe('init tells', { concurrency: 2 }, () => {
  for (const [name, { kind, files, config, spec = /Expect/, workflow = /./, note }] of Object.entries(cases)) {
    it(name, async () => {
      const app = repositoryWith(files);
      const outcome = await app.init();
      assert.equal(outcome.kind, kind);
      for (const pattern of config) assert.match(app.read('proofgate.yml'), pattern);
      assert.match(app.read('qa/specs/first.md'), spec);
      assert.match(app.read('.github/workflows/proofgate-verify.yml'), workflow);
      assert.ok(app.yaml('.github/workflows/proofgate-verify.yml').jobs.verify);
      if (note) assert.match(outcome.notes.join(), note);
      const { json } = await app.run(['lint', '--json']);
      assert.deepEqual([...json.problems, ...json.specs[0].problems], []);
    });
  }
});
