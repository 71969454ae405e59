import { execFile } from 'node:child_process';
import { hostEnvironment } from './runner.js';

/** Runs a project's rendered tests as its developers would. */
export function playwrightTest(cwd, env = {}) {
  return new Promise((resolve) =>
    execFile('npx', ['playwright', 'test'], { cwd, env: { ...hostEnvironment(), ...env } }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, output: stdout + stderr }),
    ),
  );
}
