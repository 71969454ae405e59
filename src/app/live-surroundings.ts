/** Scenarios sign up, send and delete. Beside production's credentials they would do it there. */
import fs from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import type { AppConfig } from '../config/app-config.ts';
import { BlockedError } from '../core/errors.ts';
import { inheritedEnvironment } from '../core/system/environment-variables.ts';
import { displayPath } from '../core/text/text-file.ts';

const envFile = /^(\.env(\..+)?|.+\.env|\.envrc|\.dev\.vars)$/;
const sampleFile = /example|sample|template/i;
const liveKey =
  /\b([sr]k_live_\w{8}|AKIA[0-9A-Z]{16}|gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{16}|xox[bpa]-\d[\w-]{10}|sk-(ant|proj|live)-[\w-]{16}|SG\.[\w-]{16,}\.|shpat_\w{20}|npm_\w{30})/;
const placeholder = /x{6}|\.\.\.|your[-_]|changeme|placeholder/i;
const storeScheme =
  /^(jdbc:)?(postgres(ql)?|mysql2?|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|libsql|cockroachdb|clickhouse|smtps?)(\+\w+)?:\/\//i;
const storeName =
  /(^|_)(DATABASE|DB|POSTGRES(QL)?|MYSQL|MARIADB|MONGO(DB)?|REDIS|ELASTICSEARCH|SUPABASE)(_\w+)?_(URL|URI|DSN|HOST(NAME)?)$|^PGHOST(ADDR)?$/i;
/** A container beside the app is this machine. */
const localHost =
  /^(|127\.[\d.]+|0\.0\.0\.0|\[?::1\]?|(.+\.)?localhost|host\.(docker|containers)\.internal|db|database|postgres(ql)?|mysql|mariadb|mongo(db)?|redis|rabbitmq|mail(pit|hog)?|\/.*|%2f.*)$/i;

/** Throws with the name of what looks live, and never its value. */
export function refuseLiveSurroundings(config: AppConfig): void {
  const refuse = (what: string, name: string, otherwise: string) =>
    new BlockedError(
      'config',
      `The app was not started: ${what}. ${otherwise}, or if tests may use it, add "${name}" to "allow" in ${config.file}.`,
    );
  // What the config sets itself, its author has chosen.
  const isChosen = (name: string) => config.allow.includes(name) || Object.hasOwn(config.app.env, name);
  const given = [
    config.database ?? '',
    ...[config.app, ...Object.values(config.services)].flatMap(({ env }) => Object.values(env)),
  ];
  const isRemote = ([name, value = '']: [string, string | undefined]) => {
    const host = hostIn(name, value);
    const isGiven = given.some((text) => text.includes(`\${secrets.${name}}`) || hostIn('DB_URL', text) === host);
    return !isChosen(name) && !localHost.test(host) && !isGiven;
  };

  const [inherited] = Object.entries(inheritedEnvironment(config.secrets)).find(isRemote) ?? [];
  if (inherited) throw refuse(`it would inherit ${inherited}, which points at another machine`, inherited, 'Unset it');

  for (const file of envFilesAround(config.root)) {
    const name = path.relative(config.root, file).replaceAll(path.sep, '/');
    if (config.allow.includes(name)) continue;
    const isLive = ([key, value = '']: [string, string | undefined]) =>
      (!isChosen(key) && liveKey.test(value) && !placeholder.test(value)) || isRemote([key, value]);
    const [live] = Object.entries(parseEnv(fs.readFileSync(file, 'utf8'))).find(isLive) ?? [];
    if (live) throw refuse(`${live} in ${displayPath(file)} looks like a live credential`, name, 'Move the file away');
  }
}

/** Empty for a value that is no address of a data store. */
function hostIn(name: string, value: string): string {
  const isStore = storeName.test(name);
  if (!isStore && !storeScheme.test(value)) return '';
  if (/^(sqlite|file|unix)|\$\{?\w/i.test(value.replace(/\/\/.*@/, ''))) return '';
  const address =
    /(?:^|[\s;?&])(?:host|server)=([^\s;,&]+)|@tcp\(([^:)]+)/i.exec(value) ??
    /:\/\/(?:[^?]*@)?(\[[^\]]*\]|[^:/?,;]*)/.exec(value);
  if (address) return address[1] ?? address[2] ?? '';
  return /HOST(NAME|ADDR)?$/i.test(name) ? value.replace(/:\d+$/, '') : '';
}

/** In the config's folder, and in those above it up to the top of the repository, where loaders also look. */
function envFilesAround(root: string): string[] {
  const chain = [root];
  for (let folder = root; !fs.existsSync(path.join(folder, '.git')) && folder !== path.dirname(folder); ) {
    folder = path.dirname(folder);
    chain.push(folder);
  }
  const isInRepository = fs.existsSync(path.join(chain.at(-1) ?? root, '.git'));
  return (isInRepository ? chain : [root]).flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => envFile.test(name) && !sampleFile.test(name))
      .map((name) => path.join(folder, name))
      .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile()),
  );
}
