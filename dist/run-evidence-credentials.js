// src/run/evidence/credentials.ts
import { lintSource } from "./vendor/secretlint-core.js";
import { secretLintProfiler } from "./vendor/secretlint-profiler.js";
import { rules } from "./vendor/secretlint-secretlint-rule-preset-recommend.js";
secretLintProfiler.setEnabled(false);
var kindOf = (ruleId) => ruleId.replace("@secretlint/secretlint-rule-", "");
var config = {
  rules: rules.filter(({ meta }) => kindOf(meta.id) !== "filter-comments").map((rule) => ({
    id: rule.meta.id,
    rule,
    options: { enableIDScanRule: true },
    allowMessageIds: ["AWSAccountID"]
  }))
};
var placeholder = /example|sample|placeholder|change[-_]?me|replace|redacted|dummy|fake|your[-_]|x{5}|\*{3}|\.{3}|[<{]|\$\w|0{8}|123456|abcdef(gh|12)/i;
var testKey = /^[sr]k_test_/;
var localAddress = /@(localhost|127\.[\d.]+|0\.0\.0\.0|[\w-]+|[\w.-]+\.(test|local|localhost|invalid)|host\.docker\.internal)([:/?]|$)/i;
var usualPassword = /:((my|db|access|api)?[-_]?(password|passwd|pass|pwd|secret|token|key)|postgres|root|admin|test|guest)@/i;
var otherSchemes = /\b(?:postgres(?:ql)?\+\w+|mysql(?:2|\+\w+)|mariadb|rediss?|amqps?|smtps?):\/\/(:)?/g;
function looksLive(kind, value) {
  if (kind === "privatekey" || kind === "gcp") return true;
  const isMonotonous = new Set(value.slice(-16)).size < 6;
  return !isMonotonous && ![placeholder, testKey, localAddress, usualPassword].some((pattern) => pattern.test(value));
}
async function credentialsIn(text, name) {
  const content = text.replace(otherSchemes, (_, lacksUser) => `postgres://${lacksUser ? "default:" : ""}`);
  const source = { content, filePath: name, ext: /\.\w+$/.exec(name)?.[0] ?? "", contentType: "text" };
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  const found = messages.map(({ ruleId, range, loc, data = {} }) => {
    const own = Object.values(data).find(
      (one) => typeof one === "string" && one.length > 12 && one !== name && content.includes(one)
    );
    return { kind: kindOf(ruleId), line: loc.start.line, value: String(own ?? content.slice(...range)) };
  }).filter(({ kind, value }) => looksLive(kind, value));
  return [...Map.groupBy(found, ({ kind }) => kind).values()].flatMap((alike) => {
    const values = [...new Set(alike.map(({ value }) => value))];
    return alike.map((one) => ({ ...one, nth: values.indexOf(one.value) + 1 }));
  });
}

export {
  credentialsIn
};
