import { evidenceStyles } from './evidence-styles.ts';

/** `--tap` is the least side of a control: 44 px wherever a finger may be used, and denser under a mouse. */
const foundation = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101317);
  --card: light-dark(#fff, #181c22);
  --well: light-dark(#f2f4f7, #20252d);
  --line: light-dark(#dde1e7, #303742);
  --ink: light-dark(#1a1f27, #e3e7ed);
  --soft: light-dark(#555f6d, #a2acba);
  --link: light-dark(#1a56c4, #8ab6ff);
  --chosen: light-dark(#e8f0fe, #1d2b44);
  --good: light-dark(#14683a, #6fd39a);
  --bad: light-dark(#b3202b, #ff9a9f);
  --warn: light-dark(#7d4e00, #ecc06a);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --tap: 44px;
  --pad: 12px;
  -webkit-text-size-adjust: 100%;
}
@media (min-width: 900px) { :root { --pad: 16px; } }
@media (min-width: 900px) and (not (any-pointer: coarse)) { :root { --tap: 28px; } }
.good { --tone: var(--good); --wash: light-dark(#e4f5ea, #15291f); }
.bad { --tone: var(--bad); --wash: light-dark(#fdedee, #311b1f); }
.warn { --tone: var(--warn); --wash: light-dark(#fdf3dc, #2c2414); }
.quiet { --tone: var(--soft); --wash: var(--well); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 1240px; margin: 0 auto; padding: 20px var(--pad) 32px; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0; }
h2 { margin: 28px 0 10px; font-size: 17px; }
h3 { font-size: 14px; }
section > h3 { margin: 16px 0 6px; }
b, strong, h1, h2, h3, th { font-weight: 600; }
a { color: var(--link); text-underline-offset: 2px; }
code { font: 0.9em/1.5 var(--mono); }
button, input { font: inherit; color: inherit; }
button { padding: 0; border: 0; background: none; text-align: left; cursor: pointer; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
[id] { scroll-margin-top: 12px; }
.meta, footer { color: var(--soft); font-size: 13px; font-weight: 400; }
.changes { display: grid; gap: 6px; margin: 10px 0; list-style: none; overflow-wrap: anywhere; }
.trend { margin-top: 12px; }
.trend svg { display: block; max-width: 100%; height: auto; }
.trend rect { fill: var(--tone); }
.trend .open { fill: var(--soft); opacity: 0.45; }
figcaption { margin-top: 2px; color: var(--soft); font-size: 12px; }
footer { margin-top: 32px; }

.badge {
  display: inline-block; flex: none; min-width: 48px; padding: 1px 8px; border-radius: 5px; white-space: nowrap;
  background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; text-align: center;
}
dl { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 3px 10px; align-items: baseline; }
dt { color: var(--soft); font-size: 13px; white-space: nowrap; }
pre { padding: 8px 10px; border-radius: 6px; background: var(--well); white-space: pre-wrap; tab-size: 2; }
pre code { display: block; font-size: 12px; }
pre.long { max-height: 260px; overflow-y: auto; }
.links { display: flex; flex-wrap: wrap; gap: 0 14px; list-style: none; }
.links a, .absent a { display: inline-flex; align-items: center; min-width: var(--tap); min-height: var(--tap); }
.file { font: 12px/1.4 var(--mono); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 10px; text-align: left; vertical-align: baseline; }
th { color: var(--soft); font-size: 12px; white-space: nowrap; }
td { border-top: 1px solid var(--line); }

summary { display: flex; align-items: center; gap: 8px; min-height: var(--tap); list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before {
  content: ""; flex: none; width: 6px; height: 6px; margin: 0 3px 0 1px; rotate: -45deg;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
}
[open] > summary::before { rotate: 45deg; }
.fold > summary { color: var(--soft); font-size: 13px; }
.list { border: 1px solid var(--line); border-radius: 8px; background: var(--card); list-style: none; overflow: clip; }
.list > * + * { border-top: 1px solid var(--line); }
`;

const sections = `
header > * + *, .notice { margin-top: 10px; }
.verdict { padding: 16px var(--pad); border-left: 4px solid var(--tone); border-radius: 8px; background: var(--wash); }
h1 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 14px; font-size: 17px; font-weight: 400; }
h1 strong { color: var(--tone); font-size: 28px; line-height: 1.2; letter-spacing: -0.01em; }
.verdict ul { margin-top: 6px; list-style: none; }
.advice { margin-top: 4px; font-weight: 600; }
.leads a {
  display: flex; align-items: baseline; gap: 10px; min-height: var(--tap); padding: 7px var(--pad);
  color: var(--ink); text-decoration: none;
}
.leads a:hover { background: var(--well); }
nav { display: flex; flex-wrap: wrap; gap: 8px; }
nav a {
  flex: 1 1 150px; padding: 8px var(--pad); border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); color: var(--soft); font-size: 13px; text-decoration: none;
}
nav a:hover { border-color: var(--link); }
nav b { display: block; color: var(--ink); font-size: 18px; }
.notice { padding: 8px var(--pad); border: 1px dashed var(--soft); border-radius: 8px; }

.filter, .filter label { display: flex; align-items: center; gap: 10px; color: var(--soft); white-space: nowrap; }
.filter { margin: 8px 0; }
.filter label { flex: 0 1 380px; }
.filter input {
  width: 100%; min-height: max(var(--tap), 32px); padding: 0 10px; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: var(--ink);
}
:is(.scenario, .group) > summary { min-height: max(var(--tap), 38px); padding: 6px var(--pad); }
:is(.scenario, .group) > summary:hover { background: var(--well); }
.scenario > summary .title { flex: 1; }
.title b, .coverage b { margin-right: 4px; }
.body { padding: 4px var(--pad) var(--pad); }
.body > * + *, .body > .fold > * + * { margin-top: 12px; }
.body > .fold > summary + * { margin-top: 4px; }
.body h3 { margin-top: 20px; }
.body h3 + * { margin-top: 4px; }
.body > .fold { border-top: 1px solid var(--line); }
.body > .fold > summary { margin-top: 6px; color: var(--ink); font-weight: 600; }
.cause { padding: 10px 12px; border-radius: 6px; background: var(--wash); }
.cause p b { margin-right: 6px; }
.cause > * + * { margin-top: 8px; }
.cause pre { padding: 5px 10px; background: var(--card); }
.command { user-select: all; }
.cuts { padding-left: 18px; }

.finding { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 24px; padding: var(--pad); }
.finding h3 { display: flex; align-items: baseline; gap: 10px; margin-bottom: 10px; font-size: 15px; }
.group > .finding { border-top: 1px solid var(--line); }
.parts { display: grid; gap: 10px; list-style: none; }
.finding:target { background: var(--chosen); }
.coverage th, .coverage td { padding-inline: var(--pad) 0; }
.coverage td:first-child { width: 1%; }
.coverage td:nth-child(2) { width: 42%; }
.coverage td:nth-child(3) { width: 12%; }
.coverage td:last-child { padding-right: var(--pad); }
.omissions span { margin-left: 6px; }
.omissions > li { padding: 8px var(--pad); }

@media (min-width: 900px) {
  .finding:has(.pictures) { grid-template-columns: minmax(0, 1fr) 44%; }
}
@media (max-width: 699px) {
  .scenario > summary { display: grid; grid-template-columns: auto auto minmax(0, 1fr); row-gap: 0; }
  .scenario > summary .meta { grid-column: 3; }
  .body > dl, .cause dl { grid-template-columns: minmax(0, 1fr); }
  .coverage thead { display: none; }
  .coverage tr { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 10px; padding: 10px var(--pad) 2px; }
  .coverage tr + tr { border-top: 1px solid var(--line); }
  .coverage tr td:nth-child(n) { width: auto; padding: 0; border: 0; }
}
`;

export const stylesheet = foundation + sections + evidenceStyles;
