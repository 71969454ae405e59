import { createHash } from 'node:crypto';
import type { Result } from '../core/result.ts';
import { behaviour } from './html/behaviour.ts';
import { causesSection } from './html/causes.ts';
import { coverageSection, notExecutedSection } from './html/coverage.ts';
import { differencesSection } from './html/differences.ts';
import { findingsSection } from './html/findings.ts';
import { html, trusted } from './html/markup.ts';
import { masthead, titleOf } from './html/masthead.ts';
import { plansSection, repairsSection } from './html/plans.ts';
import { prepareReport } from './html/report.ts';
import { failuresSection, scenariosSection } from './html/scenarios.ts';
import { stylesheet } from './html/stylesheet.ts';
import { suitesSection } from './html/suites.ts';
import { changesSection } from './html/trend.ts';
import { isSuitesAlone } from './tally.ts';

/** The pieces of one page that needs no network and no other file. `readFile` takes paths relative to the proof folder. */
export function renderHtml(result: Result, readFile: (path: string) => Buffer | undefined): readonly string[] {
  const report = prepareReport(result, readFile);
  const hasSpecs = !isSuitesAlone(result);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${titleOf(result)}</title>
<link rel="icon" href="data:,">
<style>${trusted(stylesheet)}</style>
</head>
<body>
${masthead(report)}
<main>
${causesSection(result)}${failuresSection(report)}${repairsSection(result)}${suitesSection(result)}
${differencesSection(report)}
${changesSection(report)}
${hasSpecs && scenariosSection(report)}${plansSection(result)}
${findingsSection(report)}
${hasSpecs && coverageSection(report)}
${notExecutedSection(result)}
</main>
<footer>
<p>Rendered from result.json. Links to files work while this page is in its proof folder.</p>
</footer>
<dialog id="enlarged" aria-label="Enlarged picture">
<form method="dialog"><button>Close</button></form>
<div class="stage" tabindex="0" role="group" aria-label="Picture at full size"></div>
</dialog>
<script>${trusted(behaviour)}</script>
</body>
</html>
`.pieces;
}

/** Should the escaping ever miss something, it still cannot run, restyle the page or call out. */
function securityPolicy(): string {
  const hash = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
  return [
    "default-src 'none'",
    'img-src data:',
    'media-src data:',
    `style-src ${hash(stylesheet)}`,
    `script-src ${hash(behaviour)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}
