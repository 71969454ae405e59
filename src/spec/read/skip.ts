import type { Problem } from '../../core/errors.ts';
import type { Label } from '../draft.ts';
import type { Skip } from '../scenarios.ts';

export function readSkip({ value, line }: Label, file: string, problems: Problem[]): Skip {
  const [, reason = value, until] = /^(.*)\buntil (\S{0,100}\d[^\s.]{0,100})\.?$/i.exec(value) ?? [];
  const isDate = (day: string) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  const example = 'as in "Skip: the sandbox is down until 2030-01-31"';
  if (reason.trim() === '')
    problems.push({ file, line, severity: 'error', message: `A skip needs a reason, ${example}.` });
  if (until === undefined) {
    problems.push({ file, line, severity: 'warning', message: `This skip never ends. Give it a date, ${example}.` });
  } else if (!isDate(until)) {
    problems.push({
      file,
      line,
      severity: 'error',
      message: `"${until}" is not a date. Write YYYY-MM-DD, ${example}.`,
    });
  }
  return { reason: reason.trim().replace(/,$/, ''), until, line };
}
