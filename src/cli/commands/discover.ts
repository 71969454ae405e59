import path from 'node:path';
import { loadConfig } from '../../config/load.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { proofFiles } from '../../evidence/layout.ts';
import { discover, exitCodeOfDiscovery } from '../../flows/discover/discover.ts';
import { discoveryLines } from '../../report/discovery.ts';
import { cancelOnSignals } from '../../run/cancellation.ts';
import { print, printJson } from '../output.ts';
import { terminalProgress } from '../terminal-progress.ts';

interface Flags {
  config?: string;
  json?: boolean;
  url?: string;
  out?: string;
  seed?: string;
  model?: string;
  fileIssues?: boolean;
  repo?: string;
}

export async function discoverCommand(journeys: string[], flags: Flags): Promise<number> {
  const { json, url, out, seed } = flags;
  const config = loadConfig(flags.config);
  const signal = cancelOnSignals();
  // A missing token is found out before the long part.
  const repository =
    flags.fileIssues && (await import('../../github/repository.ts')).repositoryHere(config.root, flags, signal);
  const onProgress = terminalProgress(process.stderr);
  const { proof, ...discovery } = await discover({
    config,
    journeys,
    url,
    out,
    seed,
    signal,
    onProgress,
    model: { name: flags.model },
  });
  try {
    if (repository)
      await (await import('../../flows/discover/file-candidates.ts')).fileCandidates(
        repository,
        config,
        discovery.candidates,
        {},
      );
  } finally {
    const report = discovery.candidates.length
      ? [`Report: ${displayPath(path.join(proof.folder, proofFiles.html))}`]
      : [];
    print(json ? process.stderr : process.stdout, ['', ...discoveryLines(discovery), ...report]);
  }
  if (json) printJson(discovery);
  return exitCodeOfDiscovery(discovery);
}
