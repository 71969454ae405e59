import {
  print,
  printJson
} from "./cli-output.js";
import {
  commitOf,
  git,
  topOf
} from "./git-git.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./core-system-safe-directories.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./core-text-yaml-document.js";
import {
  displayPath,
  isInside
} from "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import {
  inert
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  packageFile,
  packageRoot
} from "./core-package-files.js";
import {
  BlockedError,
  InputError,
  codeOf,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/flows/setup/init.ts
import fs6 from "node:fs";
import path8 from "node:path";

// src/app/stacks/app-folder.ts
import fs from "node:fs";
import path from "node:path";
var maxFiles = 300;
var maxBytes = 512 * 1024;
var notSource = /^(\.|(node_modules|vendor|dist|build|out|coverage|qa|tests?|__tests__|e2e)$)|[._](test|spec)\./;
var AppFolder = class {
  root;
  /** The top of the repository. */
  top;
  constructor(root, top) {
    this.root = root;
    this.top = top;
  }
  has(name) {
    return fs.existsSync(path.join(this.root, name));
  }
  read(name) {
    try {
      const file = path.join(this.root, name);
      const stat = fs.statSync(file);
      return stat.isFile() && stat.size <= maxBytes ? fs.readFileSync(file, "utf8").replace(/^\ufeff/, "") : "";
    } catch {
      return "";
    }
  }
  /** The first of these here or above, since a workspace keeps its lockfile at the top. */
  nearest(...names) {
    for (let folder = this.root; ; folder = path.dirname(folder)) {
      const name = names.find((one) => fs.existsSync(path.join(folder, one)));
      if (name) return path.relative(this.root, path.join(folder, name));
      if (folder === this.top || folder === path.dirname(folder)) return void 0;
    }
  }
  /** As a workflow names it. */
  fromTop(name) {
    return path.relative(this.top, path.join(this.root, name)) || ".";
  }
  /** Source files, the shallowest first. */
  find(pattern) {
    const found = [];
    const folders = ["."];
    for (const [index, folder] of folders.entries()) {
      if (index >= maxFiles || found.length >= maxFiles) break;
      for (const entry2 of this.#entries(folder).filter(({ name }) => !notSource.test(name))) {
        const name = path.join(folder, entry2.name);
        if (entry2.isDirectory()) folders.push(name);
        else if (pattern.test(name)) found.push(name);
      }
    }
    return found.slice(0, maxFiles);
  }
  text(pattern) {
    return this.find(pattern).map((name) => this.read(name)).join("\n");
  }
  #entries(folder) {
    try {
      return fs.readdirSync(path.join(this.root, folder), { withFileTypes: true });
    } catch {
      return [];
    }
  }
};
function shellWord(name) {
  return /^[\w./@-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}

// src/app/stacks/compose.ts
import path2 from "node:path";
import { parse } from "./vendor/yaml.js";
import * as z from "./vendor/zod.js";
var port = z.union([
  z.string(),
  z.number().transform(String),
  z.object({ published: z.coerce.string().default("") }).transform(({ published }) => `${published}:0`)
]);
var service = z.object({
  build: z.unknown().optional(),
  image: z.string().catch(""),
  ports: z.array(port).catch([])
});
var composeShape = z.object({ services: z.record(z.string(), service) });
var supporting = /postgres|postgis|mysql|mariadb|mongo|redis|valkey|memcached|rabbit|kafka|elastic|mail|minio|adminer/;
function composeFile(folder) {
  return ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"].find((name) => folder.has(name));
}
function composeStack(folder) {
  const services = servicesIn(folder).filter(({ image, ports }) => ports.length && !supporting.test(image));
  const published = (services.find(({ build }) => build) ?? services[0])?.ports[0] ?? "";
  const [, variable2, fixed] = /(?:\$\{?(\w+)(?:[^}]*\})?|(\d+)):\d+(?:\/tcp)?$/.exec(published) ?? [];
  if (!variable2 && !fixed) return void 0;
  const project = `proofgate-${path2.basename(folder.root).toLowerCase().replace(/[^a-z0-9]+/g, "-")}`;
  const compose = `docker compose --project-name ${project}`;
  return {
    kind: "compose",
    description: "a Compose file",
    entrance: { kind: "any", path: "/" },
    app: {
      setup: `${compose} build`,
      start: `${compose} up --timeout 1`,
      timeout: "5m",
      ...variable2 ? { env: { [variable2]: "${port}" } } : { url: `http://127.0.0.1:${fixed}` }
    },
    comments: {
      start: "A project name of its own keeps its containers and volumes apart from yours.",
      url: "The port is fixed, so stop your own containers first.",
      timeout: "The first start pulls images."
    },
    notes: [
      'Volumes last from run to run. Bind mounts, and volumes with a "name", are shared with your own containers: check that no database is in one.'
    ]
  };
}
function servicesIn(folder) {
  try {
    const document = parse(folder.read(composeFile(folder) ?? ""), { merge: true, logLevel: "error" });
    return Object.values(composeShape.parse(document).services);
  } catch {
    return [];
  }
}

// src/app/stacks/stack.ts
var frontPage = { kind: "page", path: "/" };
var scratchFile = "${scratch}/app.db";
var ownDatabaseNote = 'The app seems to use a database, and will open the one that its own settings name. Before a scenario changes data, give it a throwaway one under "app.env", and set "database".';

// src/app/stacks/django.ts
function djangoStack(folder) {
  const manage = folder.read("manage.py");
  const settings = /DJANGO_SETTINGS_MODULE['"]\]?\s*[,=]\s*['"]([\w.]+)['"]/.exec(manage)?.[1];
  if (!settings) return void 0;
  const { setup, python, runtime, notes = [] } = installation(folder);
  const flag = /setdefault\(\s*['"]DJANGO_SETTINGS_MODULE/.test(manage) ? "" : " --settings qa.django_settings";
  if (/backends\.(postgres|mysql|oracle)|contrib\.(postgres|gis)|dj_database_url/.test(folder.text(/settings.*\.py$/)))
    notes.push("The app runs on a scratch SQLite file. If it needs its own engine, edit qa/django_settings.py.");
  return {
    kind: "django",
    description: "a Django project",
    djangoSettings: settings,
    runtime,
    notes,
    app: {
      setup,
      start: `${python} manage.py migrate --noinput${flag} && ${python} manage.py runserver 127.0.0.1:\${port} --noreload${flag}`,
      env: {
        DJANGO_SETTINGS_MODULE: "qa.django_settings",
        QA_SCRATCH: "${scratch}",
        QA_SMTP_PORT: "${smtp.port}",
        PYTHONUNBUFFERED: "1",
        PYTHONDONTWRITEBYTECODE: "1"
      }
    },
    database: `sqlite:${scratchFile}`,
    comments: { env: "qa/django_settings.py is your settings, with a scratch database and the built-in inbox." },
    entrance: entrance(folder, settings)
  };
}
function installation(folder) {
  const managed = (tool, setup) => ({
    setup,
    python: `${tool} run python`,
    runtime: [{ run: `pipx install ${tool}` }]
  });
  if (folder.nearest("uv.lock")) return managed("uv", "uv sync --frozen");
  if (folder.nearest("poetry.lock")) return managed("poetry", "poetry install --no-root");
  if (folder.has("Pipfile.lock")) return managed("pipenv", "pipenv sync");
  const requirements = folder.nearest("requirements.txt");
  if (requirements) {
    const python = ".proofgate/venv/bin/python";
    const setup = `python3 -m venv --system-site-packages .proofgate/venv && ${python} -m pip install -q -r ${requirements}`;
    return { setup, python };
  }
  return {
    python: "python3",
    runtime: [{ uses: "actions/setup-python@v6", with: { "python-version": "3.x" } }, { run: "pip install django" }],
    notes: [
      "There is no requirements.txt or lockfile, so the app runs on the python3 on PATH, and the workflows install only Django."
    ]
  };
}
function entrance(folder, settings) {
  const urls = folder.read(`${settings.split(".")[0]}/urls.py`).replace(/"""[\s\S]*?"""|#.*/g, "");
  const routes = [...urls.matchAll(/path\(\s*r?['"]\^?([^'"]*?)\$?['"]\s*,\s*([\w.]*)/g)];
  const admin = routes.find(([, , view]) => view === "admin.site.urls");
  if (routes.some(([, route, view]) => !route && view !== "include") || admin && routes.length === 1)
    return frontPage;
  return admin ? { kind: "page", path: `/${admin[1]}login/` } : { kind: "any", path: "/" };
}

// src/app/stacks/front-and-api.ts
import path3 from "node:path";

// src/app/stacks/node-package.ts
import * as z2 from "./vendor/zod.js";
var texts = z2.record(z2.string(), z2.string()).catch({});
var manifestShape = z2.object({
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  engines: texts,
  packageManager: z2.string().catch("")
});
var lockfiles = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm"
};
function readPackage(folder) {
  const manifest = manifestAt(folder, "package.json");
  const lockfile = folder.nearest(...Object.keys(lockfiles)) ?? "";
  const workspace = manifestAt(folder, lockfile.replace(/[^/]*$/, "package.json"));
  const [, named, version] = /^(\w+)@(\d[\w.-]*)/.exec(manifest.packageManager || workspace.packageManager) ?? [];
  const { install, run, exec, tool } = manager(named ?? lockfiles[lockfile.replace(/.*\//, "")], version, lockfile);
  const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const versionFile = folder.nearest(".nvmrc", ".node-version") ?? (manifest.engines.node && "package.json");
  return {
    scripts: manifest.scripts,
    dependencies,
    install,
    run,
    exec,
    setup: [dependencies.length && install, manifest.scripts.build && `${run} build`].filter(Boolean).join(" && "),
    runtime: [
      ...versionFile ? [{ uses: "actions/setup-node@v6", with: { "node-version-file": folder.fromTop(versionFile) } }] : [],
      ...tool ? [{ run: tool }] : []
    ]
  };
}
function manager(name, version, lockfile) {
  const frozen = lockfile ? " --frozen-lockfile" : "";
  const tool = `npm install --global ${name}${version ? `@${version}` : ""}`;
  if (name === "pnpm") return { install: `pnpm install${frozen}`, run: "pnpm run", exec: "pnpm exec", tool };
  if (name === "bun") return { install: `bun install${frozen}`, run: "bun run", exec: "bun run", tool };
  if (name === "yarn") {
    const commands = { run: "yarn run", exec: "yarn run" };
    return version && !version.startsWith("1.") ? { ...commands, install: "yarn install --immutable", tool: "corepack enable" } : { ...commands, install: `yarn install${frozen}` };
  }
  return { install: "npm install --no-save --no-audit --no-fund", run: "npm run", exec: "npx" };
}
function manifestAt(folder, name) {
  try {
    return manifestShape.parse(JSON.parse(folder.read(name)));
  } catch {
    return manifestShape.parse({});
  }
}

// src/app/stacks/server-source.ts
var variable = /(?:\benv\.|\benv\[['"]|(?:Getenv|LookupEnv)\(")([A-Z][A-Z0-9_]*)|\{([^{}]*)\}\s*=\s*process\.env/g;
var databaseFile = /^(DATABASE|DB|(DATABASE|DB|SQLITE)_(PATH|FILE))$/;
var databaseDriver = /["'`](node:sqlite|(better-)?sqlite3|pg|postgres|mysql2?(\/promise)?|mongo(db|ose)|@prisma\/client|drizzle-orm|knex|sequelize|typeorm|database\/sql|gorm\.io\/gorm|github\.com\/jackc\/pgx[\w/]*)["'`]/;
function variablesRead(source) {
  return [...source.matchAll(variable)].flatMap(([, one, many]) => one ?? many?.match(/\b[A-Z][A-Z0-9_]*/g) ?? []);
}
function storesIn(source) {
  const names = variablesRead(source);
  const file = /sqlite/i.test(source) ? names.find((name) => databaseFile.test(name)) : void 0;
  return {
    env: {
      ...file && { [file]: scratchFile },
      ...names.includes("SMTP_PORT") && {
        ...names.includes("SMTP_HOST") && { SMTP_HOST: "127.0.0.1" },
        SMTP_PORT: "${smtp.port}"
      }
    },
    database: file && `sqlite:${scratchFile}`,
    notes: !file && databaseDriver.test(source) ? [ownDatabaseNote] : []
  };
}
function portIn(source, fixed) {
  const names = variablesRead(source);
  const name = ["PORT", "APP_PORT", "HTTP_PORT", "SERVER_PORT"].find((one) => names.includes(one));
  return !name && fixed ? { url: `http://127.0.0.1:${fixed}` } : { env: { [name ?? "PORT"]: "${port}" } };
}
var fixedPortComment = "The port is fixed, so stop your own copy first. Better: have the app read ${port}.";
function entranceIn(source, hasPages) {
  const hasRoot = /["'`](GET )?\/(\{\$\})?["'`]|\.static\(/.test(source);
  const hasRoutes = /["'`](GET )?\/\w/.test(source);
  const isHtml = hasPages || /text\/html|<(!doctype|html|body|h1)\b/i.test(source);
  if (isHtml && (hasRoot || !hasRoutes)) return frontPage;
  const health = /["'`](?:GET )?(\/(?:healthz?|ping))["'`]/.exec(source)?.[1];
  if (health) return { kind: "endpoint", path: health };
  return { kind: hasRoot || !hasRoutes && source.includes("createServer") ? "endpoint" : "any", path: "/" };
}

// src/app/stacks/front-and-api.ts
var sourceFile = /\.[cm]?[jt]sx?$/;
var frontServers = ["vite", "next", "react-scripts"];
var apiLibraries = /^(express|fastify|koa|hono|@nestjs\/core|@hapi\/hapi|json-server)$/;
var apiScript = /^((start|dev):)?(api|server|backend)$|^(api|server|backend):(start|dev)$/;
var namesApi = /(^|_)(API|BACKEND|SERVER|PROXY)(_|$)/;
var localAddress = /https?:\/\/(?:localhost|127\.0\.0\.1):(\d{2,5})/;
var frontServerOf = ({ manifest }) => frontServers.find((name) => manifest.dependencies.includes(name));
var inFolder = ({ name }, command) => name === "." ? command : `cd ${shellWord(name)} && ${command}`;
function partsOf(root) {
  const names = root.find(/^([^/]+\/){0,2}package\.json$/).map((file) => path3.dirname(file));
  return names.map((name) => {
    const folder = new AppFolder(path3.join(root.root, name), root.top);
    return { name, folder, manifest: readPackage(folder) };
  });
}
function apiBeside(front, parts) {
  const isServer = ({ folder, manifest }) => manifest.dependencies.some((name) => apiLibraries.test(name)) || /\.listen\(/.test(folder.text(sourceFile));
  const scriptOf = ({ manifest }) => ["start", "dev"].find((name) => manifest.scripts[name]);
  const apart = parts.find(
    (part) => part !== front && part.name !== "." && !frontServerOf(part) && scriptOf(part) && isServer(part)
  );
  if (apart) return { ...apart, script: scriptOf(apart) ?? "" };
  const holder = [front, ...parts.filter(({ name }) => name === ".")].flatMap((part) => {
    const { scripts } = part.manifest;
    const script = Object.keys(scripts).find(
      (name) => apiScript.test(name) && !/\b(vite|next)\b/.test(scripts[name] ?? "")
    );
    return script ? { ...part, script } : [];
  });
  return holder[0];
}
function frontAndApiStack(root) {
  const parts = partsOf(root);
  const front = parts.find(frontServerOf);
  const api = front && apiBeside(front, parts);
  if (!front || !api) return void 0;
  const frontSource = `${front.folder.text(sourceFile)}
${front.folder.read("package.json")}`;
  const apiSource = api.folder.text(sourceFile);
  const origin = originOf(apiSource, frontSource);
  const link = linkOf(frontSource, apiSource, origin.host, origin.port);
  const apiEnv = { ...link.apiEnv, ...origin.env };
  const { database, notes, env: stores } = storesIn(apiSource);
  const port2 = origin.port ?? "${port}";
  return {
    kind: "front-and-api",
    description: "a front end with an API of its own",
    entrance: frontPage,
    app: {
      setup: setUpOf([...parts.filter(({ name }) => name === "."), front, api]),
      start: inFolder(front, startOf(front, port2)),
      url: origin.host === "localhost" || origin.port ? `http://${origin.host}:${port2}` : void 0,
      env: { PORT: port2, ...link.frontEnv, ...stores }
    },
    services: {
      api: {
        start: inFolder(api, `${api.manifest.run} ${api.script}`),
        port: link.port,
        env: Object.keys(apiEnv).length > 0 ? apiEnv : void 0
      }
    },
    comments: {
      start: "The development server, since a build would fix the API's address.",
      url: origin.port ? `The API's CORS rule names this address. ${fixedPortComment}` : 'The API allows, or sets its cookies for, "localhost" and not 127.0.0.1.'
    },
    database,
    notes,
    runtime: front.manifest.runtime
  };
}
function setUpOf(parts) {
  const [first] = parts;
  const isWorkspace = first?.name === "." && (first.folder.has("pnpm-workspace.yaml") || /"workspaces"/.test(first.folder.read("package.json")));
  const installing = isWorkspace ? [first] : parts.filter(({ manifest }) => manifest.dependencies.length > 0);
  const commands = installing.map(
    (part) => part.name === "." ? part.manifest.install : `(${inFolder(part, part.manifest.install)})`
  );
  return [...new Set(commands)].join(" && ");
}
function startOf(front, port2) {
  const { exec } = front.manifest;
  const server2 = frontServerOf(front);
  if (server2 === "vite") return `${exec} vite --host 127.0.0.1 --port ${port2} --strictPort`;
  return server2 === "next" ? `${exec} next dev --hostname 127.0.0.1 --port ${port2}` : `${exec} react-scripts start`;
}
function originOf(apiSource, frontSource) {
  const variable2 = variablesRead(apiSource).find(
    (name) => /CORS|(CLIENT|FRONTEND|FRONT|WEB|ALLOWED)_(URL|ORIGINS?)/.test(name)
  );
  const [rule = "", fixed] = /origin\b[^\n;]{0,80}?\/\/localhost:(\d{2,5})?/i.exec(apiSource) ?? [];
  const callsLocalhost = /(fetch|axios[.\w]*|baseURL|BASE_URL|API_URL|apiUrl)\b[^\n;]{0,80}?\/\/localhost:/.test(
    frontSource
  );
  return {
    host: rule || callsLocalhost ? "localhost" : "127.0.0.1",
    port: variable2 ? void 0 : fixed,
    env: variable2 ? { [variable2]: "${url}" } : {}
  };
}
function linkOf(frontSource, apiSource, host, frontPort) {
  const isForPages = (name) => Number(/^(VITE|REACT_APP|NEXT_PUBLIC)_/.test(name));
  const named = variablesRead(frontSource).filter((name) => namesApi.test(name) && !/AUTH0|OKTA|COGNITO/.test(name)).sort((a, b) => isForPages(b) - isForPages(a));
  const ownPort = ["API_PORT", "BACKEND_PORT", "SERVER_PORT", "PORT"].find((name) => variablesRead(apiSource).includes(name)) ?? "PORT";
  const apiEnv = { [ownPort]: "${api.port}" };
  const address = named.find((name) => /_(URL|URI|ORIGIN|TARGET|BASE)$/.test(name));
  if (address) {
    const [, folder = ""] = new RegExp(`${address}[^\\n]{0,20}?//[\\w.]+:\\d+(/[\\w/]*)`).exec(frontSource) ?? [];
    return { frontEnv: { [address]: `http://${host}:\${api.port}${folder}` }, apiEnv };
  }
  const portName = named.find((name) => name.endsWith("_PORT"));
  if (portName)
    return {
      frontEnv: { [portName]: "${api.port}" },
      apiEnv: variablesRead(apiSource).includes(portName) ? {} : apiEnv
    };
  const ports = [...frontSource.matchAll(new RegExp(localAddress, "g"))].map(([, port2]) => port2);
  const fixed = ports.find((port2) => port2 !== frontPort);
  return { frontEnv: {}, apiEnv, port: fixed === void 0 ? void 0 : Number(fixed) };
}

// src/app/stacks/go.ts
import path4 from "node:path";
function goStack(folder) {
  if (!folder.nearest("go.mod")) return void 0;
  const mains = folder.find(/\.go$/).filter((name) => /^func main\(/m.test(folder.read(name)));
  const main = mains.find((name) => folder.read(name).includes("ListenAndServe")) ?? mains.find((name) => /\b(server|web|api)\b/.test(name)) ?? mains[0];
  if (!main) return void 0;
  const source = folder.text(/\.go$/);
  const flag = /flag\.\w+\((?:&[\w.]+,\s*)?"(port|addr|listen)"/.exec(folder.read(main))?.[1];
  const argument = flag ? ` -${flag} ${flag === "port" ? "" : "127.0.0.1:"}\${port}` : "";
  const port2 = flag ? {} : portIn(source, /"(?:localhost|[\d.]*):(\d{2,5})"/.exec(source)?.[1]);
  const { env, database, notes } = storesIn(source);
  const target = path4.dirname(main) === "." ? "." : shellWord(`./${path4.dirname(main)}`);
  return {
    kind: "go",
    description: "a Go server",
    database,
    notes,
    comments: { url: fixedPortComment },
    app: {
      setup: `go build -o .proofgate/app ${target}`,
      start: `.proofgate/app${argument}`,
      url: port2.url,
      env: { ...port2.env, ...env }
    },
    entrance: entranceIn(source, source.includes('"html/template"'))
  };
}

// src/app/stacks/node.ts
var serverFiles = ["server", "src/server", "app", "index"].flatMap(
  (name) => ["js", "mjs", "cjs", "ts"].map((ending) => `${name}.${ending}`)
);
var pageServers = /\b(react-scripts|react-router-serve|remix-serve|nuxt|serve|http-server)\b/;
function nodeStack(folder) {
  const found = readPackage(folder);
  const source = folder.text(/\.[cm]?[jt]sx?$|^bin\/www$/);
  const chosen = next(folder, found) ?? vite(found) ?? server(folder, found, source);
  if (!chosen) return void 0;
  const { start, url, env, ...about } = chosen;
  const { database, notes, ...stores } = storesIn(source);
  const app = { setup: found.setup, start, url, env: { ...env, ...stores.env } };
  return { ...about, app, database, notes, runtime: found.runtime };
}
function next(folder, { dependencies, scripts, exec }) {
  if (!dependencies.includes("next") || scripts.start && !/\bnext\b/.test(scripts.start)) return void 0;
  const isServed = scripts.build && !/output:\s*['"]export/.test(folder.text(/^next\.config\./));
  return {
    kind: "next",
    description: "a Next.js app",
    entrance: frontPage,
    start: `${exec} next ${isServed ? "start" : "dev"} --hostname 127.0.0.1 --port \${port}`,
    env: { NEXT_TELEMETRY_DISABLED: "1" }
  };
}
function vite({ dependencies, scripts, exec }) {
  const serves = /\bvite\b(?! build)/;
  const own = scripts.start ?? scripts.dev ?? scripts.preview ?? "";
  if (!dependencies.includes("vite") || !serves.test(own)) return void 0;
  return {
    kind: "vite",
    description: "a Vite app",
    entrance: frontPage,
    start: `${exec} vite${scripts.build ? " preview" : ""} --host 127.0.0.1 --port \${port} --strictPort`,
    comments: scripts.build ? { start: "Serves the build, which is what users get." } : {}
  };
}
function server(folder, { scripts, run }, source) {
  const file = serverFiles.find((name) => /\.listen\(|\bserve\(/.test(folder.read(name)));
  const script = scripts.start ? "start" : file ? void 0 : ["serve", "dev"].find((name) => scripts[name]);
  if (!script && !file) return void 0;
  const command = scripts[script ?? ""] ?? "";
  const inScript = /(?:\bPORT=|--port[ =]|\s-p )(\d{2,5})\b/.exec(command)?.[1];
  const inSource = /(?:\.listen\(\s*|\b(?:const|let|var) port\s*=\s*)(\d{2,5})\b/i.exec(source)?.[1];
  const isFramework = pageServers.test(command);
  const port2 = inScript ? portIn("", inScript) : portIn(source, isFramework ? void 0 : inSource);
  const hasPages = folder.find(/(^|\/)index\.(html|ejs|pug|jade|hbs)$/).length > 0;
  return {
    kind: "node",
    description: "a Node server",
    ...port2,
    start: script ? `${run} ${script}` : `node ${file}`,
    comments: { url: fixedPortComment },
    entrance: isFramework ? frontPage : entranceIn(source, hasPages)
  };
}

// src/app/stacks/rails.ts
function railsStack(folder) {
  if (!folder.has("bin/rails") || !folder.has("config/application.rb")) return void 0;
  const adapter = /^\s*adapter:\s*(\w+)/m.exec(folder.read("config/database.yml"))?.[1];
  const isSqlite = adapter === "sqlite3";
  const address = isSqlite ? `sqlite3:${scratchFile}` : `${adapter}:///proofgate_test`;
  const ruby = {
    ...!folder.has(".ruby-version") && { "ruby-version": "ruby" },
    ...folder.root !== folder.top && { "working-directory": folder.fromTop(".") }
  };
  return {
    kind: "rails",
    description: "a Rails app",
    entrance: entrance2(folder.read("config/routes.rb")),
    app: {
      setup: "bundle check || bundle install",
      start: `${adapter ? "bin/rails db:prepare && " : ""}bin/rails server --binding 127.0.0.1 --port \${port} --pid \${scratch}/server.pid`,
      env: { RAILS_ENV: "test", ...adapter && { DATABASE_URL: address } }
    },
    database: isSqlite ? `sqlite:${scratchFile}` : void 0,
    comments: { env: "The test environment keeps your development data out of reach." },
    // The runner's own Ruby is seldom the version that the app names, and installs gems only as root.
    runtime: [{ uses: "ruby/setup-ruby@v1", ...Object.keys(ruby).length > 0 && { with: ruby } }],
    notes: adapter && !isSqlite ? [
      `The app gets a ${adapter} database named proofgate_test. Add that server to the workflows under "services".`
    ] : []
  };
}
function entrance2(routes) {
  if (/^\s*root\b/m.test(routes)) return frontPage;
  return /^\s*get ['"]\/?up['"]/m.test(routes) ? { kind: "endpoint", path: "/up" } : { kind: "any", path: "/" };
}

// src/app/stacks/test-command.ts
var report = ".proofgate/tests.xml";
var suiteOf = (run, env, own = report) => ({
  name: "tests",
  run,
  report: own,
  ...env && { env }
});
var lacksReporter = (runner, reporter) => `${runner} writes no JUnit XML by itself. Install ${reporter}, and add the command under "suites".`;
function testCommandIn(folder) {
  return nodeTests(folder) ?? pythonTests(folder) ?? jvmTests(folder) ?? (folder.has("go.mod") ? { note: lacksReporter("go test", "gotestsum") } : {});
}
function nodeTests(folder) {
  const { scripts, dependencies, run, exec, setup } = readPackage(folder);
  const script = scripts.test ?? "";
  const withFlags = (flags) => `${run} test ${run === "npm run" ? "-- " : ""}${flags}`;
  const last = script.split("&&").at(-1)?.trim() ?? "";
  if (/\bvitest\b/.test(last))
    return {
      setup,
      suite: suiteOf(withFlags(`--watch=false --reporter=default --reporter=junit --outputFile.junit=${report}`))
    };
  if (/\bplaywright test\b/.test(last))
    return { setup, suite: suiteOf(withFlags("--reporter=list,junit"), { PLAYWRIGHT_JUNIT_OUTPUT_FILE: report }) };
  if (/\bmocha\b/.test(last))
    return { setup, suite: suiteOf(withFlags(`--reporter xunit --reporter-option output=${report}`)) };
  if (/\bjest\b/.test(last)) {
    if (!dependencies.includes("jest-junit")) return { note: lacksReporter("Jest", "jest-junit") };
    return {
      setup,
      suite: suiteOf(withFlags("--reporters=default --reporters=jest-junit"), { JEST_JUNIT_OUTPUT_FILE: report })
    };
  }
  if (/^(node|tsx) (.* )?--test( |$)/.test(last)) {
    const own = last.replace(/ --test-reporter(-destination)?[= ]\S+/g, "").replace(/ --test(?= |$)/, ` --test --test-reporter=junit --test-reporter-destination=${report}`);
    return { setup, suite: suiteOf(own.startsWith("node") ? own : `${exec} ${own}`) };
  }
  const isReal = script !== "" && !/no test specified/.test(script);
  return isReal ? { note: `To have the gate remember the project's tests, add a command that writes JUnit XML under "suites".` } : void 0;
}
function pythonTests(folder) {
  const settings = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"].map(
    (name) => folder.read(name)
  );
  const usesPytest = ["pytest.ini", "conftest.py", "tests/conftest.py"].some((name) => folder.has(name)) || settings.some((text) => /\bpytest\b/.test(text));
  if (!usesPytest) return void 0;
  const runner = folder.has("uv.lock") ? "uv run" : folder.has("poetry.lock") ? "poetry run" : "python3 -m";
  return { suite: suiteOf(`${runner} pytest --junitxml=${report}`) };
}
function jvmTests(folder) {
  if (folder.has("pom.xml"))
    return {
      suite: suiteOf(
        `${folder.has("mvnw") ? "./mvnw" : "mvn"} -B test`,
        void 0,
        "**/target/surefire-reports/TEST-*.xml"
      )
    };
  if (folder.has("gradlew"))
    return {
      suite: suiteOf("./gradlew cleanTest test --no-build-cache", void 0, "**/build/test-results/**/TEST-*.xml")
    };
  return void 0;
}

// src/app/stacks/detect.ts
var unknown2 = {
  kind: "unknown",
  description: "no app that it knows how to start",
  app: {},
  entrance: frontPage
};
function detectStack(root, top) {
  const folder = new AppFolder(root, top);
  const [stack, tests] = [stackIn(folder), testCommandIn(folder)];
  const description = tests.suite ? `${stack.description}, and the test command "${tests.suite.run}"` : stack.description;
  return { ...stack, description, tests, testId: testIdIn(folder) };
}
function testIdIn(folder) {
  const markup = folder.text(/\.([jt]sx|vue|svelte|astro|html?|erb|ejs|hbs|tmpl)$/);
  const used = markup.match(/\bdata-(testid|test-id|test|cy|qa|e2e|automation-id)(?=["']?\s*[=:])/g) ?? [];
  const [[commonest] = []] = [...Map.groupBy(used, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  return commonest === "data-testid" ? void 0 : commonest;
}
function stackIn(folder) {
  const native = djangoStack(folder) ?? railsStack(folder) ?? goStack(folder) ?? frontAndApiStack(folder) ?? nodeStack(folder);
  if (!native) return composeStack(folder) ?? staticStack(folder) ?? unknown2;
  const compose = composeFile(folder);
  const note = `The services in ${compose} are not started. If the app needs them, start them in "app.setup".`;
  return compose ? { ...native, notes: [...native.notes ?? [], note] } : native;
}
function staticStack(folder) {
  const site = [".", "public", "site", "www", "docs"].find((name) => folder.has(`${name}/index.html`));
  if (!site) return void 0;
  const start = `python3 -m http.server \${port} --bind 127.0.0.1 --directory ${site}`;
  return { kind: "static", description: "a static site", app: { start }, entrance: frontPage };
}

// src/flows/setup/action-source.ts
import fs2 from "node:fs";
import path5 from "node:path";
function ownSource() {
  if (topOf(packageRoot) !== packageRoot) return installedSource();
  return onGitHub(git(packageRoot, "remote", "get-url", "origin")?.trim(), commitOf(packageRoot));
}
function installedSource() {
  const modules = path5.dirname(packageRoot);
  const key = `node_modules/${path5.basename(packageRoot)}`;
  for (const record3 of [".package-lock.json", "../package-lock.json"]) {
    try {
      const { resolved } = JSON.parse(fs2.readFileSync(path5.join(modules, record3), "utf8")).packages[key];
      const [address, commit] = resolved.split("#");
      return onGitHub(address, commit);
    } catch {
    }
  }
  return void 0;
}
function onGitHub(address = "", commit = "") {
  const name = /(?:(?:^|[@/])github\.com[:/]|^github:)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(address)?.[1];
  return name && /^[0-9a-f]{40,64}$/.test(commit) ? `${name}@${commit}` : void 0;
}

// src/flows/setup/agent-guide.ts
import fs3 from "node:fs";
var heading = "## proofgate";
function addAgentGuide(file) {
  const before = fs3.existsSync(file) ? fs3.readFileSync(file, "utf8") : "";
  if (before.split(/\r?\n/).includes(heading)) return false;
  const skill = fs3.readFileSync(packageFile("plugin/skills/proofgate/SKILL.md"), "utf8").replaceAll("\r\n", "\n");
  const body = skill.replace(/^---\n.*?\n---\n+/s, "").replace(/^<!-- (generated|end).*\n/gm, "");
  const lowered = body.replace(/^```.*?^```|^#+ /gms, (part) => part.startsWith("#") ? `#${part}` : part);
  fs3.appendFileSync(file, `${before.trim() === "" ? "" : before.endsWith("\n") ? "\n" : "\n\n"}${lowered}`);
  return true;
}

// src/flows/setup/code-owners.ts
import fs4 from "node:fs";
import path6 from "node:path";
function codeOwners(top, config, existing, owners = ["@your-org/your-team"]) {
  const preferred = path6.join(top, ".github/CODEOWNERS");
  const places = [preferred, path6.join(top, "CODEOWNERS"), path6.join(top, "docs/CODEOWNERS")];
  const file = places.find((name) => fs4.existsSync(name)) ?? preferred;
  const pattern = (name) => `/${path6.relative(top, path6.resolve(path6.dirname(config), name))}`.replaceAll(" ", "\\ ");
  const elsewhere = [...existing?.specs ?? [], existing?.journeys, existing?.triage.rules].flatMap(
    (name) => name && !name.startsWith("qa/") ? pattern(name) : []
  );
  const patterns = [pattern(config), `${pattern("qa")}/`, ...elsewhere, "/.github/workflows/", pattern(file)];
  const line = (one) => `${one} ${owners.join(" ")}`;
  return {
    file,
    lines: patterns.map(line),
    missingFrom: (text) => patterns.filter((one) => !`
${text}`.replaceAll("	", " ").includes(`
${one} `)).map(line)
  };
}

// src/flows/setup/starter-files.ts
import fs5 from "node:fs";
import path7 from "node:path";
import { stringify } from "./vendor/yaml.js";
var specFolder = "qa/specs";
function template(name) {
  return fs5.readFileSync(path7.join(packageRoot, "templates", name), "utf8").replaceAll("\r\n", "\n");
}
var entry = (key, value) => stringify({ [key]: value }, { lineWidth: 0 }).trimEnd().split("\n");
var hasTestsAlone = ({ kind, tests }) => kind === "unknown" && tests?.suite !== void 0;
function suiteLines({ tests }) {
  return tests?.suite ? ["# The project's own tests, which are remembered one by one.", ...entry("suites", [tests.suite]), ""] : [];
}
function testsAloneText(stack) {
  const setup = stack.tests?.setup;
  return [
    "# What proofgate checks. Paths and commands are relative to this file.",
    '# To check a running app too, add "app.start" and "specs".',
    "version: 2",
    "",
    ...setup ? [...entry("app", { setup }), ""] : [],
    ...suiteLines(stack)
  ].join("\n");
}
function configText(stack) {
  const { kind, app, services, database, testId, comments = {} } = stack;
  if (kind === "unknown") return hasTestsAlone(stack) ? testsAloneText(stack) : template("init/unknown.yml");
  const settings = ["setup", "start", "url", "timeout", "env"].flatMap(
    (key) => Object.keys(app[key] ?? "").length ? [...comments[key] ? [`# ${comments[key]}`] : [], ...entry(key, app[key])] : []
  );
  return [
    "# How proofgate starts the app and what it checks. Paths and commands are relative to this file.",
    "# Each start gets a free ${port}, an empty ${scratch} folder, and an inbox on ${smtp.port}.",
    "version: 2",
    "app:",
    ...settings.map((line) => `  ${line}`),
    "",
    ...services ? ["# These start before the app.", ...entry("services", services), ""] : [],
    ...testId ? ["# The attribute that the target testid reads.", ...entry("browser", { "test-id": testId }), ""] : [],
    ...database ? ["# What Query steps read.", ...entry("database", database)] : [
      '# For Query steps: a throwaway database, which "app.env" also gives the app.',
      "# database: sqlite:${scratch}/app.db"
    ],
    "",
    "# These run on every pull request.",
    `specs: ${specFolder}`,
    "",
    ...suiteLines(stack)
  ].join("\n");
}
function firstSteps(what, { kind, path: route }) {
  return template(`init/${kind === "page" ? "page" : "endpoint"}.${what}.md`).replace("STATUS", kind === "any" ? "is under 500" : "is under 400").replaceAll("PATH", () => route);
}
function djangoSettings(module) {
  return template("init/django_settings.py").replace("SETTINGS_MODULE", module);
}

// src/flows/setup/workflows.ts
import { stringify as stringify2 } from "./vendor/yaml.js";
var workflowNames = ["verify", "issues", "fix", "discover"];
function workflowFile(name, app) {
  return `.github/workflows/proofgate-${app ? `${app}-` : ""}${name}.yml`;
}
var checkName = (app) => app ? `verify (${app})` : "verify";
function workflowText(name, settings) {
  const { uses, branch, shards, runtime, config, app } = settings;
  const isSharded = name === "verify" && shards !== void 0;
  let text = template(`workflows/${isSharded ? "sharded" : name}.yml`);
  if (isSharded)
    text = text.replaceAll(
      "[1/3, 2/3, 3/3]",
      inline(Array.from({ length: shards }, (_, index) => `${index + 1}/${shards}`))
    );
  if (uses) {
    const [repository = "", ref] = uses.split("@");
    text = text.replaceAll("@REF", `@${ref}`).replaceAll("OWNER/proofgate", repository);
  }
  text = text.replaceAll("branches: [main]", () => `branches: ${inline([branch])}`);
  if (runtime.length) text = replaceLines(text, /^( *)# Install the app's runtime.*/gm, runtime);
  if (config !== "proofgate.yml") text = replaceLines(text, /^( *)# config: proofgate\.yml.*/gm, { config });
  if (!app) return text;
  return text.replace(/^name: [\w -]+$/m, `$& (${app})`).replace(/^ {2}verify:\n/m, `$&    name: ${checkName(app)}
`);
}
function inline(list) {
  return stringify2(list, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trimEnd();
}
function replaceLines(text, line, value) {
  const yaml = stringify2(value, { lineWidth: 0 }).trimEnd().replace(/^- uses: .*/gm, "$& # zizmor: ignore[unpinned-uses]");
  return text.replace(line, (_, indent) => yaml.replace(/^/gm, indent));
}
function defaultBranch(top) {
  const target = (ref) => git(top, "symbolic-ref", "--short", ref)?.trim();
  const exists = (name) => commitOf(top, `refs/remotes/origin/${name}`) ?? commitOf(top, `refs/heads/${name}`);
  return target("refs/remotes/origin/HEAD")?.replace(/^origin\//, "") ?? ["main", "master", "trunk"].find(exists) ?? target("HEAD") ?? "main";
}

// src/flows/setup/init.ts
function init(options) {
  const file = configFile(options.config);
  const root = path8.dirname(file);
  const repository = topOf(root);
  const top = repository ?? root;
  const existing = fs6.existsSync(file) ? loadConfig(file) : void 0;
  const stack = detectStack(root, top);
  const config = path8.relative(top, file);
  const app = appName(top, config);
  const uses = options.uses ?? ownSource();
  const files = projectFiles(file, stack, existing);
  const settings = {
    uses,
    app,
    config,
    branch: defaultBranch(top),
    shards: options.shards,
    runtime: stack.runtime ?? []
  };
  const workflows = workflowNames.map((name) => {
    const target = path8.join(top, workflowFile(name, app));
    files.set(target, workflowText(name, settings));
    return target;
  });
  const owners = codeOwners(top, file, existing, options.owners);
  if (options.owners) files.set(owners.file, `${owners.lines.join("\n")}
`);
  const written = [...files].filter(([name, text]) => create(name, text)).map(([name]) => name);
  const guide = path8.join(top, "AGENTS.md");
  if (options.agents && addAgentGuide(guide)) written.push(guide);
  const missing = owners.missingFrom(textOf(owners.file));
  const flag = options.config === void 0 ? "" : ` --config ${displayPath(file)}`;
  const when = (condition, text) => condition ? [text] : [];
  return {
    kind: stack.kind,
    description: stack.description,
    uses: uses ?? null,
    written: written.map(shown),
    kept: [...files.keys()].filter((name) => !written.includes(name)).map(shown),
    warnings: [
      ...when(
        !existing && stack.kind === "unknown" && !hasTestsAlone(stack),
        `Nothing starts the app yet. Fill in "app" in ${shown(file)}.`
      ),
      ...when(
        existing?.specs.length === 0 && existing.suites.length === 0,
        `${shown(file)} names no specs. Add "specs: ${specFolder}" to it.`
      ),
      ...when(
        workflows.some((name) => /uses: OWNER\//.test(textOf(name))),
        "The workflows cannot run yet: they say OWNER/proofgate and @REF. Put in the GitHub repository and the commit of your copy of proofgate, or delete them and run init again with --uses owner/repo@ref."
      )
    ],
    notes: [
      ...existing ? [] : stack.notes ?? [],
      ...when(!existing && stack.tests?.note, stack.tests?.note ?? ""),
      ...when(!repository, "This is not a git repository, so this folder is taken for the top of one."),
      ...when(
        app,
        "With several apps, keep the issues and fix workflows of only one, or every issue is answered twice."
      )
    ],
    codeOwners: missing.length ? { file: shown(owners.file), lines: missing } : null,
    next: [
      `Run "proofgate doctor${flag}", then "proofgate verify${flag}".`,
      "Commit these files and open a pull request.",
      `In the rules for the branch ${settings.branch}, require the status check named "${checkName(app)}", and a review from code owners.`,
      "For prose specs, triage and bug reproduction, add the key: gh secret set ANTHROPIC_API_KEY. Steps need none.",
      ...when(
        !options.agents,
        `To teach coding agents the steps and the contract, in AGENTS.md: proofgate init${flag} --agents`
      )
    ]
  };
}
var shown = (file) => path8.relative(process.cwd(), file);
var textOf = (file) => fs6.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs6.readFileSync(file, "utf8") : "";
function configFile(named = "proofgate.yml") {
  const folder = path8.dirname(path8.resolve(named));
  if (!fs6.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw InputError.at({}, `There is no folder ${displayPath(folder)}. Give --config a file in the app's folder.`);
  return path8.join(fs6.realpathSync(folder), path8.basename(named));
}
function appName(top, config) {
  const folder = path8.dirname(config);
  if (folder === ".") return void 0;
  const slug = (text) => text.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "app";
  const short = slug(path8.basename(folder));
  const taken = textOf(path8.join(top, workflowFile("verify", short)));
  return /^ *config:/m.test(taken) && !taken.includes(`config: ${config}`) ? slug(folder) : short;
}
function projectFiles(file, stack, existing) {
  const root = path8.dirname(file);
  const files = /* @__PURE__ */ new Map([[file, configText(stack)]]);
  const add = (name, text) => files.set(path8.resolve(root, name), text);
  if (stack.djangoSettings && (!existing || textOf(file).includes("qa.django_settings")))
    add("qa/django_settings.py", djangoSettings(stack.djangoSettings));
  const needsNoSpec = existing ? existing.suites.length > 0 && existing.specs.length === 0 : hasTestsAlone(stack);
  if (!needsNoSpec && (!existing?.specs.length || existing.specs.includes(specFolder))) {
    add(`${specFolder}/first.md`, firstSteps("spec", stack.entrance));
    add(`${existing?.journeys ?? "qa/journeys"}/first-visit.md`, firstSteps("journey", stack.entrance));
  }
  add(existing?.triage.rules ?? "qa/triage.md", template("init/triage.md"));
  for (const folder of isInside(process.cwd(), root) && topOf(".") ? [root, process.cwd()] : [root]) {
    if (git(folder, "check-ignore", ".proofgate/.gitignore") === void 0)
      add(path8.join(folder, ".proofgate/.gitignore"), "*\n!.gitignore\n");
  }
  return files;
}
function create(file, text) {
  try {
    fs6.mkdirSync(path8.dirname(file), { recursive: true });
    fs6.writeFileSync(file, text, { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" && fs6.existsSync(`${path8.dirname(file)}/.`)) return false;
    throw new BlockedError(
      "disk-full",
      `${shown(file)} cannot be written: ${messageOf(error)}. Mend that, and run init again.`
    );
  }
}

// src/cli/commands/init.ts
function initCommand(flags) {
  const outcome = init(flags);
  const { description, written, kept, notes, codeOwners: codeOwners2, next: next2, warnings } = outcome;
  const paragraphs = [
    [`Found ${description}.`],
    [...written.map((file) => `  wrote  ${file}`), ...kept.map((file) => `  kept   ${file}`)],
    notes.map((note) => `Note: ${note}`),
    codeOwners2 ? [
      `So that changes to the gate need a review, add to ${codeOwners2.file}:`,
      ...codeOwners2.lines.map((line) => `  ${line}`)
    ] : [],
    ["Next:", ...next2.map((step, index) => `  ${index + 1}. ${step}`)]
  ];
  if (flags.json) printJson(outcome);
  else print(process.stdout, [inert(paragraphs.flatMap((lines) => lines.join("\n") || []).join("\n\n"))]);
  print(
    process.stderr,
    warnings.map((warning) => inert(`
WARNING: ${warning}`))
  );
  return exitCode.ok;
}
export {
  initCommand
};
