const unitMs: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds in `250ms`, `2s`, `1m`, `1h` or `1d`. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text.toLowerCase()) ?? [];
  const factor = unitMs[unit];
  return factor === undefined ? undefined : Math.round(Number(amount) * factor);
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)}ms` : `${Math.round(ms / 100) / 10}s`;
}

/** In its largest whole unit. */
export function formatAge(ms: number): string {
  const [unit = 'ms', size = 1] = Object.entries(unitMs).findLast(([, length]) => ms >= length) ?? [];
  return `${Math.floor(ms / size)}${unit}`;
}
