import fs from 'node:fs';
import path from 'node:path';

/**
 * Runs a stage's trials, `jobs` at once and then those that are `alone`, and gives their records in order. A trial is
 * `{ name, run, fingerprint, alone, perform }`. Each record is saved as it comes, so that `resume` can go on from there.
 */
export async function runTrials(stage, trials, { out, resume, jobs, signal, tell }) {
  const journal = path.join(out, `${stage}.jsonl`);
  const keyOf = ({ name, run, fingerprint }) => `${name} ${run} ${fingerprint}`;
  fs.mkdirSync(out, { recursive: true });
  // What follows the last line end was cut short.
  const lines = resume && fs.existsSync(journal) ? fs.readFileSync(journal, 'utf8').split('\n').slice(0, -1) : [];
  fs.writeFileSync(journal, lines.map((line) => `${line}\n`).join(''));
  const records = new Map(lines.map((line) => JSON.parse(line)).map((record) => [keyOf(record), record]));
  const left = trials.filter((trial) => !records.has(keyOf(trial)));
  let done = trials.length - left.length;
  if (done > 0) tell(`${stage}: ${done} of ${trials.length} are kept from before`);
  let failure;

  async function work(queue) {
    for (const { name, run, fingerprint, perform } of queue) {
      if (signal.aborted || failure) return;
      const started = performance.now();
      try {
        const record = { name, run, fingerprint, ...(await perform()) };
        record.seconds = Math.round((performance.now() - started) / 100) / 10;
        fs.appendFileSync(journal, `${JSON.stringify(record)}\n`);
        records.set(keyOf(record), record);
        tell(`${stage} ${++done}/${trials.length}  ${name} #${run}: ${record.outcome}`);
      } catch (error) {
        // The other workers still have builds to stop and remove.
        failure ??= error;
      }
    }
  }

  const together = left.filter(({ alone }) => !alone).values();
  await Promise.all(Array.from({ length: jobs }, () => work(together)));
  await work(left.filter(({ alone }) => alone));
  signal.throwIfAborted();
  if (failure) throw failure;
  return trials.map((trial) => records.get(keyOf(trial)));
}

/** Every case once, then every case again, so that one case's runs do not share a bad minute. */
export function inRounds(cases, runs, trialOf) {
  const rounds = Array.from({ length: runs }, (_, index) => index + 1);
  return rounds.flatMap((run) => cases.map((one) => ({ name: one.name, run, ...trialOf(one, run) })));
}
