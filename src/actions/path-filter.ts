/** Decides inside the job whether a pull request concerns an app, since a required check must still report. */
import path from 'node:path';
import { loadConfig } from '../config/load.ts';
import { InputError } from '../core/errors.ts';
import { git } from '../git/git.ts';
import { changedFiles } from '../github/changed-files.ts';
import { checkoutOf } from '../github/job/event.ts';
import type { Job } from './publication.ts';

/** False whenever it is not certain. */
export async function isUntouched({ run, inputs, signal }: Job): Promise<boolean> {
  const { pullRequest } = run;
  if (!pullRequest || inputs.paths.length === 0) return false;
  const config = loadConfig(inputs.config);
  const checkout = checkoutOf(run, config.root);
  const changes = await changedFiles({ run, pullRequest, checkout, token: inputs.token, signal });
  if ('unknown' in changes) return false;
  const changed = [...changes.paths, ...changes.removed];
  const tracked = git(checkout, 'ls-files', '-z')?.split('\0');
  const unmatched = tracked && inputs.paths.find((glob) => ![...tracked, ...changed].some(matching(glob)));
  if (unmatched !== undefined) {
    throw InputError.at(
      {},
      `"${unmatched}" in the "paths" input matches no file. Write a folder or a glob from the top of the repository, such as apps/shop.`,
    );
  }
  const own = (name: string) => path.relative(checkout, path.resolve(config.root, name)).replaceAll(path.sep, '/');
  const gate = [
    '.github/workflows',
    own(path.basename(config.file)),
    ...config.specs.map(own),
    own(config.journeys ?? 'qa/journeys'),
  ];
  const specs = inputs.specs.map((name) => own(path.resolve(name)));
  return ![...inputs.paths, ...gate, ...specs].some((glob) => changed.some(matching(glob)));
}

/** A folder matches all that is in it. To Node a wildcard never matches a leading dot, so those are disguised. */
function matching(glob: string): (file: string) => boolean {
  const undotted = (name: string) => name.replace(/(^|\/)\./g, '$1\u0001');
  const pattern = undotted(
    path.posix
      .normalize(glob)
      .replace(/^\/|\/$/g, '')
      .replace(/^\.$/, '**'),
  );
  return (file) => [pattern, `${pattern}/**`].some((one) => path.posix.matchesGlob(undotted(file), one));
}
