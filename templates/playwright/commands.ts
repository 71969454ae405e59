import { spawn } from 'node:child_process';
import { app, type Command, CouldNotCheck } from './app.js';
import { settings } from './settings.js';

export type Finished = { exitCode: number | undefined; output: string };

/** One of the commands that the settings name. */
export function run(name: string, timeout?: number): Promise<Finished> {
  const command = Object.hasOwn(settings.commands, name) ? settings.commands[name] : undefined;
  if (!command) throw new CouldNotCheck(`there is no command "${name}"`);
  return execute(command, timeout);
}

/** The values travel in the environment, so the shell never reads one as code. */
export function shell(script: string, values: Record<string, string> = {}, timeout?: number): Promise<Finished> {
  return execute({ script, env: {} }, timeout, values);
}

export function execute(command: Command, timeout = app.timeouts.command, values = {}): Promise<Finished> {
  const env = { ...process.env, BASE_URL: undefined, ...app.environment(command), ...values };
  const child = spawn(command.script, { shell: true, cwd: app.root, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      reject(new Error(`The command did not finish within ${timeout} ms:\n${output}`));
    }, timeout);
    const finish = () => resolve({ exitCode: child.exitCode ?? undefined, output });
    child.on('error', (error) => reject(new CouldNotCheck(error.message))).on('close', finish);
    child.on('exit', () => {
      clearTimeout(timer);
      // A process that it left running may hold the pipes open.
      setTimeout(finish, 200);
    });
  });
}
