import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

interface Entry {
  pid: number;
  parent: number;
  group: number;
}

/**
 * The living processes that came from one command: its process group, whatever carries its marker in
 * the environment (a daemon leaves the group but keeps that), and the descendants of both.
 */
export function descendants(group: number, marker: string, known: readonly number[] = []): number[] {
  const table = processTable();
  const found = new Set(
    table
      .filter(({ pid, group: own }) => own === group || known.includes(pid) || isMarked(pid, marker))
      .map(({ pid }) => pid),
  );
  const children = Map.groupBy(table, ({ parent }) => parent);
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return [...found];
}

function isMarked(pid: number, marker: string): boolean {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`).includes(marker);
  } catch {
    return false;
  }
}

function processTable(): Entry[] {
  const rows = process.platform === 'linux' ? fromProc() : fromPs();
  return rows
    .filter(([, state]) => !state?.startsWith('Z'))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

function fromProc(): string[][] {
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const stat = /^\d+$/.test(pid) ? fs.readFileSync(`/proc/${pid}/stat`, 'latin1') : '';
      // The name in brackets may hold spaces and brackets of its own.
      return stat ? [[pid, ...stat.slice(stat.lastIndexOf(')') + 2).split(' ', 3)]] : [];
    } catch {
      return [];
    }
  });
}

function fromPs(): string[][] {
  const listing = execFileSync('ps', ['-axo', 'pid=,stat=,ppid=,pgid='], { encoding: 'utf8' });
  return listing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
}
