// `node process-tree.js SCRIPT …` runs the script, and then prints the processor time of each part of its process tree.
// It reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

const ticksPerSecond = 100;
const sampleEveryMs = 200;

/** The fields of a `stat` file after the name, which may hold spaces. */
function statOf(path) {
  const fields = fs.readFileSync(`${path}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);
  return { parent: fields[1], seconds: (fields[11] + fields[12]) / ticksPerSecond };
}

function partOf(commandLine, isMainThread) {
  if (/--type=renderer/.test(commandLine))
    return isMainThread ? 'Chromium: scripts, style and layout' : 'Chromium: painting, compiling and video';
  if (/--type=gpu-process/.test(commandLine)) return 'Chromium: compositing';
  if (/^\S*chrom/.test(commandLine)) return 'Chromium: browser, network and PNG';
  if (/^\S*ffmpeg/.test(commandLine)) return 'ffmpeg';
  return /^\S*node\0.*(dist\/cli\.js|playwright)/s.test(commandLine) ? 'The runner' : 'The app';
}

/** The last sample of each thread, by its id. */
const threads = new Map();

function sample(root) {
  const parents = new Map();
  const whileItLives = (read) => {
    try {
      read();
    } catch (error) {
      if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    }
  };
  for (const id of fs.readdirSync('/proc').map(Number).filter(Boolean))
    whileItLives(() => parents.set(id, statOf(`/proc/${id}`).parent));
  const isInTree = (id) => id === root || (parents.has(id) && isInTree(parents.get(id)));
  for (const id of [...parents.keys()].filter(isInTree)) {
    whileItLives(() => {
      const commandLine = fs.readFileSync(`/proc/${id}/cmdline`, 'utf8');
      // A process that has ended has none.
      if (commandLine === '') return;
      for (const thread of fs.readdirSync(`/proc/${id}/task`)) {
        const { seconds } = statOf(`/proc/${id}/task/${thread}`);
        threads.set(thread, { part: partOf(commandLine, Number(thread) === id), seconds });
      }
    });
  }
}

const child = spawn(process.execPath, process.argv.slice(2), { stdio: 'inherit' });
const sampling = setInterval(() => sample(child.pid), sampleEveryMs);
[process.exitCode] = await once(child, 'exit');
clearInterval(sampling);

const parts = {};
for (const { part, seconds } of threads.values()) parts[part] = (parts[part] ?? 0) + seconds;
console.error(`processor time ${JSON.stringify(parts)}`);
