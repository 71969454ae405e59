/** Finds live-looking credentials in a text, with secretlint's recommended rules. */

import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export interface Credential {
  kind: string;
  /** Which of its kind it is in the text, counted from 1. */
  nth: number;
  line: number;
  value: string;
}

// Its marks would be kept for as long as the process runs.
secretLintProfiler.setEnabled(false);

const kindOf = (ruleId: string) => ruleId.replace('@secretlint/secretlint-rule-', '');

/** A comment must not be able to silence a finding: that is for "ignore", which a maintainer sees. */
const config = {
  rules: rules
    .filter(({ meta }) => kindOf(meta.id) !== 'filter-comments')
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      options: { enableIDScanRule: true },
      allowMessageIds: ['AWSAccountID'],
    })),
};

const placeholder =
  /example|sample|placeholder|change[-_]?me|replace|redacted|dummy|fake|your[-_]|x{5}|\*{3}|\.{3}|[<{]|\$\w|0{8}|123456|abcdef(gh|12)/i;
const testKey = /^[sr]k_test_/;
/** A password for a server that only its own machine can reach. */
const localAddress =
  /@(localhost|127\.[\d.]+|0\.0\.0\.0|[\w-]+|[\w.-]+\.(test|local|localhost|invalid)|host\.docker\.internal)([:/?]|$)/i;
const usualPassword =
  /:((my|db|access|api)?[-_]?(password|passwd|pass|pwd|secret|token|key)|postgres|root|admin|test|guest)@/i;
/** The rules know the addresses of three databases, and these have the same shape. */
const otherSchemes = /\b(?:postgres(?:ql)?\+\w+|mysql(?:2|\+\w+)|mariadb|rediss?|amqps?|smtps?):\/\/(:)?/g;

function looksLive(kind: string, value: string): boolean {
  // A long random text holds any short word, so a key is judged by its shape alone.
  if (kind === 'privatekey' || kind === 'gcp') return true;
  const isMonotonous = new Set(value.slice(-16)).size < 6;
  return !isMonotonous && ![placeholder, testKey, localAddress, usualPassword].some((pattern) => pattern.test(value));
}

/** `name` is its path or address, since some rules are for one kind of file. */
export async function credentialsIn(text: string, name: string): Promise<Credential[]> {
  const content = text.replace(otherSchemes, (_, lacksUser) => `postgres://${lacksUser ? 'default:' : ''}`);
  const source = { content, filePath: name, ext: /\.\w+$/.exec(name)?.[0] ?? '', contentType: 'text' as const };
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  const found = messages
    .map(({ ruleId, range, loc, data = {} }) => {
      const own = Object.values(data).find(
        (one) => typeof one === 'string' && one.length > 12 && one !== name && content.includes(one),
      );
      return { kind: kindOf(ruleId), line: loc.start.line, value: String(own ?? content.slice(...range)) };
    })
    .filter(({ kind, value }) => looksLive(kind, value));
  return [...Map.groupBy(found, ({ kind }) => kind).values()].flatMap((alike) => {
    const values = [...new Set(alike.map(({ value }) => value))];
    return alike.map((one) => ({ ...one, nth: values.indexOf(one.value) + 1 }));
  });
}
