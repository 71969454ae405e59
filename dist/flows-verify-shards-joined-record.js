import {
  checkProof
} from "./flows-verify-check-proof.js";
import {
  readMemory,
  recordRun,
  scenarioName,
  shardName
} from "./memory-ledger.js";
import {
  publishProof
} from "./report-html-stylesheet.js";
import {
  ProofFolder,
  checkDestination
} from "./evidence-proof-folder.js";
import {
  readProofFile
} from "./evidence-manifest.js";
import {
  measurementsFile
} from "./runtime-compare.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  isDiffFile
} from "./core-change.js";
import {
  listOf
} from "./core-text-wording.js";

// src/flows/verify/shards/merge.ts
import path from "node:path";

// src/flows/verify/shards/joined-record.ts
function joinRecords(records, problems) {
  const inOrder = records.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  const [first] = inOrder;
  const blocked = problems.map((reason) => ({ verdict: "blocked", reason }));
  return {
    format: 1,
    rules: first?.rules,
    startedAt: first?.startedAt ?? (/* @__PURE__ */ new Date()).toISOString(),
    durationMs: Math.max(0, ...records.map(({ durationMs }) => durationMs)),
    settings: {
      ...first?.settings ?? { audits: [], ignore: [] },
      partial: problems.length > 0 || first?.shard?.partial === true
    },
    baseline: inOrder.findLast(({ baseline }) => baseline)?.baseline ?? null,
    base: joinBases(records.flatMap(({ base }) => base ?? [])),
    comparisons: records.flatMap(({ comparisons = [] }) => comparisons),
    executions: first?.executions && records.flatMap(({ executions = [] }) => executions),
    suites: first?.suites?.map(
      (suite) => records.flatMap(({ suites = [] }) => suites).find(({ name, selected }) => selected && name === suite.name) ?? suite
    ),
    leaks: first?.leaks,
    causes: records.flatMap(({ causes = [] }) => causes),
    ...problems.length > 0 && { shardsMissing: true },
    citations: first?.citations,
    secondLooks: first?.secondLooks && records.flatMap(({ secondLooks = [] }) => secondLooks),
    passedOver: first?.passedOver,
    routes: [...new Set(records.flatMap(({ routes = [] }) => routes))],
    plans: records.flatMap(({ plans }) => plans),
    repairs: records.flatMap(({ repairs }) => repairs),
    crashes: records.flatMap(({ crashes = [] }) => crashes),
    objections: distinct([...blocked, ...records.flatMap(({ objections = [] }) => objections)]),
    usage: sumUsage(records.map(({ usage }) => usage)),
    specs: first?.specs.map((spec) => joinSpec(spec, records)) ?? [],
    hashes: {}
  };
}
function joinSpec(spec, records) {
  const versions = records.flatMap(({ specs }) => specs.find(({ path: path2 }) => path2 === spec.path)?.scenarios ?? []);
  const scenarios = [...Map.groupBy(versions, ({ id }) => id).values()].flatMap(
    (same) => same.find(({ selected }) => selected) ?? same.slice(0, 1)
  );
  const { all = [], partial } = records[0]?.shard ?? {};
  const place = ({ id }) => all.indexOf(scenarioName(spec.path, id));
  return { ...spec, scenarios: partial ? scenarios : scenarios.sort((a, b) => place(a) - place(b)) };
}
function joinBases(bases) {
  const compared = bases.filter(({ findings }) => findings);
  return bases[0] && {
    ...bases[0],
    unavailable: bases.find(({ unavailable }) => unavailable)?.unavailable,
    scenarios: bases.flatMap(({ scenarios }) => scenarios),
    findings: compared.length ? compared.flatMap(({ findings = [] }) => findings) : void 0
  };
}
function sumUsage(all) {
  const sum = (key) => all.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  return {
    modelCalls: sum("modelCalls"),
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    estimatedCostUsd: all.some(({ estimatedCostUsd }) => estimatedCostUsd === null) ? null : sum("estimatedCostUsd")
  };
}
function distinct(items) {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

// src/flows/verify/shards/shard-proofs.ts
function readShards(sources, commit) {
  const read = sources.map((source) => readShard(source, commit));
  const problems = read.filter((one) => typeof one === "string");
  if (sources.length === 0) problems.push("No shard left a proof. Their logs say why.");
  const proofs = read.filter((one) => typeof one !== "string");
  const runs = [...Map.groupBy(proofs, ({ shard }) => JSON.stringify([shard.total, shard.of])).values()];
  const [kept = [], ...others] = runs.sort((a, b) => b.length - a.length);
  const [first] = kept;
  if (!first) return { shards: [], problems };
  for (const { name, shard } of others.flat())
    problems.push(`${name} is a shard of another run than ${first.name}: ${difference(shard, first.shard)}.`);
  if (others[0]?.length === kept.length) return { shards: [], problems };
  const { total } = first.shard;
  const shards = Array.from({ length: total }, (_, at) => {
    const same = kept.filter(({ shard }) => shard.index === at + 1);
    const name = shardName({ index: at + 1, total });
    if (same.length === 0) problems.push(`Shard ${name} is missing.`);
    if (same.length > 1) problems.push(`Shard ${name} is repeated: ${listOf(same.map((one) => one.name))}.`);
    return same.slice(0, 1);
  }).flat();
  const times = (name) => shards.filter(({ shard }) => shard.own.includes(name)).length;
  if (shards.length === total && first.shard.all.some((name) => times(name) !== 1))
    problems.push(
      "The shards split the scenarios differently, since they read different memories. Run all of them again."
    );
  return { shards, problems };
}
function readShard(source, commit) {
  const { folder, name } = source;
  const { status, problems } = checkProof(folder);
  if (status === "absent") return `There is no proof in ${name}.`;
  if (status === "tampered") return `The proof in ${name} is not as it was written: ${problems[0]}`;
  const record = JSON.parse(String(readProofFile(folder, proofFiles.record)));
  const { shard } = record;
  if (!shard) return `${name} is the proof of a whole run, and not of a shard.`;
  const ran = shard.of.commit;
  if (commit && ran && !ran.startsWith(commit))
    return `${name} is a shard of another run: it checked commit ${ran.slice(0, 7)}, and this is ${commit.slice(0, 7)}.`;
  return { ...source, record, shard };
}
function difference(one, other) {
  if (one.total !== other.total) return `it is one of ${one.total}, and not of ${other.total}`;
  if (one.of.specs !== other.of.specs) return "its specs differ";
  if (one.of.config !== other.of.config) return "its config differs";
  return one.of.commit === other.of.commit ? "its --only differs" : "its commit, or the edits to it, differ";
}

// src/flows/verify/shards/merge.ts
async function merge({ config, sources, commit, memory, ...options }) {
  const out = path.resolve(options.out);
  checkDestination(out);
  const { shards, problems } = readShards(sources, commit);
  const proof = new ProofFolder();
  try {
    const record = joinRecords(
      shards.map((shard) => copyEvidence(shard, proof)),
      problems
    );
    if (memory) record.baseline ??= (await readMemory(memory, config)).baseline;
    const logs = shards.map(
      ({ folder: folder2, shard }) => `# Shard ${shardName(shard)}
${readProofFile(folder2, proofFiles.log)}`
    );
    proof.write(proofFiles.log, logs.join("\n"));
    const { folder, files, ...sealed } = publishProof(record, proof, out);
    const merged = { result: sealed.result, folder, files };
    const isOwnRun = memory?.role === "default-branch" && record.baseline?.role === "default-branch";
    if (!isOwnRun || problems.length > 0) return merged;
    const manifest = proof.hashes[proofFiles.manifest] ?? "";
    return { ...merged, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
  } finally {
    proof.discardUnfinished();
  }
}
function copyEvidence({ folder, record, shard }, proof) {
  const rendered = [...Object.values(proofFiles), ...record.specs.map((spec) => measurementsFile(spec.folder))];
  const taken = proof.hashes;
  const moved = /* @__PURE__ */ new Map();
  for (const [name, hash] of Object.entries(record.hashes)) {
    if (rendered.includes(name) || isDiffFile(name) || taken[name] === hash) continue;
    if (Object.hasOwn(taken, name)) moved.set(name, `shard.${shard.index}/${name}`);
    proof.write(moved.get(name) ?? name, readProofFile(folder, name) ?? "");
  }
  return JSON.parse(JSON.stringify(record), (_key, value) => moved.get(value) ?? value);
}

export {
  merge
};
