import { loadConfig } from '../../config/load.ts';
import { formatPlace } from '../../core/errors.ts';
import { exitCode } from '../../core/exit-code.ts';
import { count, inert } from '../../core/text/wording.ts';
import { review, type SpecReview } from '../../flows/review/review.ts';
import { problemLine } from '../../report/console.ts';
import { usageLine } from '../../report/model-work.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { chosenSpecFiles } from '../spec-arguments.ts';

function reviewLines({ path, reviewed, points, problems, notes }: SpecReview): string[] {
  const advice = points.flatMap(({ kind, message, quotes, criterion }) => [
    `${kind}: ${message}`,
    ...quotes.map(({ text, ...place }) => `  ${formatPlace(place)}: ${text}`),
    `  add: ${criterion}`,
  ]);
  const tally = [
    ...(reviewed ? [count(points.length, 'point')] : []),
    `${count(problems.length, 'problem')} from lint`,
  ];
  return [...advice.map(inert), ...problems.map(problemLine), ...[`${path}: ${tally.join(', ')}`, ...notes].map(inert)];
}

export async function reviewCommand(
  named: string[],
  flags: { config?: string; json?: boolean; model?: string },
): Promise<number> {
  const config = loadConfig(flags.config);
  const specFiles = chosenSpecFiles(named, config);
  const { specs, hasModelFailed, usage } = await review({
    config,
    specFiles,
    modelName: flags.model,
    signal: cancelOnSignals(),
  });
  print(
    flags.json ? process.stderr : process.stdout,
    [...specs.flatMap(reviewLines), usageLine({ usage })].filter(Boolean),
  );
  if (flags.json) printJson({ specs, usage });
  return hasModelFailed ? exitCode.blocked : exitCode.ok;
}
