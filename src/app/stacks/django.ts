import type { AppFolder } from './app-folder.ts';
import { type Entrance, frontPage, type Stack, scratchFile, type WorkflowStep } from './stack.ts';

export function djangoStack(folder: AppFolder): Stack | undefined {
  const manage = folder.read('manage.py');
  const settings = /DJANGO_SETTINGS_MODULE['"]\]?\s*[,=]\s*['"]([\w.]+)['"]/.exec(manage)?.[1];
  if (!settings) return undefined;
  const { setup, python, runtime, notes = [] } = installation(folder);
  // A manage.py that assigns the variable would migrate the developer's database. The flag outranks it.
  const flag = /setdefault\(\s*['"]DJANGO_SETTINGS_MODULE/.test(manage) ? '' : ' --settings qa.django_settings';
  if (/backends\.(postgres|mysql|oracle)|contrib\.(postgres|gis)|dj_database_url/.test(folder.text(/settings.*\.py$/)))
    notes.push('The app runs on a scratch SQLite file. If it needs its own engine, edit qa/django_settings.py.');
  return {
    kind: 'django',
    description: 'a Django project',
    djangoSettings: settings,
    runtime,
    notes,
    app: {
      setup,
      start: `${python} manage.py migrate --noinput${flag} && ${python} manage.py runserver 127.0.0.1:\${port} --noreload${flag}`,
      env: {
        DJANGO_SETTINGS_MODULE: 'qa.django_settings',
        QA_SCRATCH: '${scratch}',
        QA_SMTP_PORT: '${smtp.port}',
        PYTHONUNBUFFERED: '1',
        PYTHONDONTWRITEBYTECODE: '1',
      },
    },
    database: `sqlite:${scratchFile}`,
    comments: { env: 'qa/django_settings.py is your settings, with a scratch database and the built-in inbox.' },
    entrance: entrance(folder, settings),
  };
}

function installation(folder: AppFolder): {
  setup?: string;
  python: string;
  runtime?: WorkflowStep[];
  notes?: string[];
} {
  const managed = (tool: string, setup: string) => ({
    setup,
    python: `${tool} run python`,
    runtime: [{ run: `pipx install ${tool}` }],
  });
  if (folder.nearest('uv.lock')) return managed('uv', 'uv sync --frozen');
  if (folder.nearest('poetry.lock')) return managed('poetry', 'poetry install --no-root');
  if (folder.has('Pipfile.lock')) return managed('pipenv', 'pipenv sync');
  const requirements = folder.nearest('requirements.txt');
  if (requirements) {
    const python = '.proofgate/venv/bin/python';
    const setup = `python3 -m venv --system-site-packages .proofgate/venv && ${python} -m pip install -q -r ${requirements}`;
    return { setup, python };
  }
  return {
    python: 'python3',
    runtime: [{ uses: 'actions/setup-python@v6', with: { 'python-version': '3.x' } }, { run: 'pip install django' }],
    notes: [
      'There is no requirements.txt or lockfile, so the app runs on the python3 on PATH, and the workflows install only Django.',
    ],
  };
}

/** Django's welcome page is at / only until the project has a route of its own. */
function entrance(folder: AppFolder, settings: string): Entrance {
  const urls = folder.read(`${settings.split('.')[0]}/urls.py`).replace(/"""[\s\S]*?"""|#.*/g, '');
  const routes = [...urls.matchAll(/path\(\s*r?['"]\^?([^'"]*?)\$?['"]\s*,\s*([\w.]*)/g)];
  const admin = routes.find(([, , view]) => view === 'admin.site.urls');
  if (routes.some(([, route, view]) => !route && view !== 'include') || (admin && routes.length === 1))
    return frontPage;
  return admin ? { kind: 'page', path: `/${admin[1]}login/` } : { kind: 'any', path: '/' };
}
