/** "The test is out of date" is the excuse most likely to be wrong, so it needs a source that code can find. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import type { RunRecord } from '../../core/record.ts';
import { suiteKey } from '../../core/suite.ts';
import { isInside } from '../../core/text/text-file.ts';
import { oneLine, shorten } from '../../core/text/wording.ts';
import { git, topOf } from '../../git/git.ts';
import type { Spec } from '../../spec/spec.ts';

export function resolveCitations(config: Config, specs: Spec[]): NonNullable<RunRecord['citations']> {
  return config.stale.flatMap(({ scenario, citation }) => {
    const [id = '', file] = scenario.split('#').reverse();
    const found = inCommit(config, citation) ?? inChangelog(config, citation) ?? inRequirements(specs, citation);
    const cited = { citation, found: found && shorten(oneLine(found), 200) };
    return [
      ...specs
        .filter((spec) => file === undefined || path.resolve(spec.path) === path.resolve(config.root, file))
        .map((spec) => ({ spec: spec.path, id, ...cited })),
      ...config.suites.map(({ name }) => ({ spec: suiteKey(name), id: scenario, ...cited })),
    ];
  });
}

function inCommit({ root }: Config, citation: string): string | undefined {
  const [, sha] = /^(?:commit )?([0-9a-f]{7,64})$/i.exec(citation) ?? [];
  if (!sha || git(root, 'merge-base', '--is-ancestor', sha, 'HEAD') === undefined) return undefined;
  return git(root, 'log', '-1', '--format=%s', sha);
}

function inChangelog({ root }: Config, citation: string): string | undefined {
  const [, name, line] = /^(.*(?:change|history|news|release).*)(?::|#L)(\d+)$/i.exec(citation) ?? [];
  const file = path.resolve(root, name ?? '');
  const top = topOf(root) ?? fs.realpathSync(root);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile() || !isInside(top, fs.realpathSync(file)))
    return undefined;
  return fs.readFileSync(file, 'utf8').split('\n')[Number(line) - 1]?.trim() || undefined;
}

function inRequirements(specs: Spec[], citation: string): string | undefined {
  return specs.flatMap(({ requirements }) => requirements).find(({ id }) => id === citation)?.text;
}
