/** Steps, exhibits, pictures and vitals. The player is taller than its video, so that the controls cover none of it. */
export const evidenceStyles = `
.timeline { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 20px; align-items: start; }
video {
  display: block; width: 100%; aspect-ratio: 5 / 4; margin-bottom: 4px; object-position: top;
  border: 1px solid var(--line); border-radius: 6px; background: #20252d;
}
video::-webkit-media-controls-panel { background: linear-gradient(#0000, #000c) bottom / 100% 72px no-repeat; }
.steps { list-style: none; }
.steps .steps { margin-left: 14px; padding-left: 6px; border-left: 1px solid var(--line); }
.row {
  display: flex; align-items: baseline; gap: 8px; width: 100%; min-height: var(--tap);
  padding: calc(var(--tap) / 4 - 3px) 6px; border-radius: 6px; user-select: text;
}
.source { padding: 6px 8px 2px; }
.remark { display: block; color: var(--soft); font-size: 12px; white-space: pre-wrap; }
button.row:hover { background: var(--well); }
button.row[aria-current] { background: var(--chosen); }
.row .text { flex: 1; }
.row .meta { font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.mark { flex: none; width: 16px; color: var(--warn); font-weight: 700; text-align: center; }
.passed > .row .mark { color: var(--good); }
.failed > .row, .failed > .row .mark { color: var(--bad); font-weight: 600; }
.skipped > .row, .skipped > .row .mark { color: var(--soft); }
.span { display: none; flex: none; width: 72px; height: 5px; border-radius: 2px; background: var(--line); fill: var(--soft); }
.failed > .row .span { fill: var(--bad); }
.detail { margin: 2px 0 8px 30px; font-size: 13px; }
.detail > * + * { margin-top: 6px; }
.detail dl { row-gap: 0; }
.detail dd { white-space: pre-wrap; }

.exhibit dl { grid-template-columns: auto minmax(0, 1fr); }
.exhibit { padding: 6px 10px 8px; border: 1px solid var(--line); border-radius: 6px; }
.exhibit > * + * { margin-top: 5px; }
.exhibit > .fold + .fold { margin-top: 0; }
.caption { color: var(--soft); font-size: 12px; }
.caption b { color: var(--ink); }
.exhibit table { width: auto; }
.exhibit td { font: 12px/1.5 var(--mono); white-space: pre-wrap; }
.exhibit td > * { display: block; width: max-content; max-width: 48ch; }

.frame {
  width: fit-content; max-width: 100%; max-height: 380px; overflow: hidden auto; scrollbar-width: thin;
  border: 1px solid var(--line); border-radius: 6px; background: var(--well);
}
.enlarge { display: block; min-width: 44px; min-height: 44px; cursor: zoom-in; }
.canvas { position: relative; display: block; width: fit-content; }
img { display: block; max-width: 100%; height: auto; }
.outlines { position: absolute; inset: 0; width: 100%; height: 100%; fill: #e5004f14; stroke: #e5004f; stroke-width: 1.5px; }
.shot { display: inline-block; max-width: min(100%, 480px); margin-right: 8px; vertical-align: top; }
.passed > .detail > .shot { max-width: min(100%, 220px); }
.passed > .detail > .shot .frame { max-height: 140px; }
.shot .frame, .pictures .frame { max-height: 260px; }
.change { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; padding: var(--pad); }
.change:target { background: var(--chosen); }
.change h3 { display: flex; align-items: baseline; gap: 10px; font-size: 15px; }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; }
.sides.phone { max-width: 640px; }
.sides .frame { max-height: 560px; }
.diff { padding: 0; overflow: clip; }
.diff span { display: block; padding: 1px 10px; background: var(--wash); color: var(--tone); }
.pictures { display: flex; gap: 12px; }
.pictures figure { flex: 1 1 0; min-width: 0; }
.absent { padding: 8px 12px 2px; border: 1px dashed var(--soft); border-radius: 6px; color: var(--soft); font-size: 13px; }
.body .page + .page { margin-top: 0; }
.page[open] { padding-bottom: 8px; }
.page > .links { flex-direction: column; }
.legend { gap: 8px; color: var(--ink); text-decoration: none; }
.legend:hover span + span { text-decoration: underline; }
.page > summary .meta { margin-left: 6px; }
.views { display: flex; flex-wrap: wrap; gap: 8px 12px; margin-top: 4px; }
.views figure { min-width: 0; }
.views .phone { flex: 3 1 130px; max-width: 377px; }
.views .tablet { flex: 4 1 160px; max-width: 600px; }
.views .desktop { flex: 6 1 280px; max-width: 800px; }
figure:target .frame { outline: 2px solid var(--link); }

.vitals td, .vitals th { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.vitals td:first-child, .vitals th:first-child { padding-left: 0; text-align: left; }
.vitals th .meta { display: block; font-size: 12px; }
.vitals .label { display: none; color: var(--soft); font-size: 12px; }
.within { color: var(--good); }
.over { color: var(--bad); }

dialog {
  max-width: calc(100vw - 16px); max-height: none; padding: 0;
  border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--ink);
}
dialog::backdrop { background: #000a; }
dialog form { display: flex; justify-content: end; border-bottom: 1px solid var(--line); }
dialog button { min-height: 44px; padding: 0 16px; color: var(--link); }
.stage { max-height: calc(100dvh - 80px); overflow: auto; }
.stage img { max-width: none; }

@media (max-width: 699px) {
  .vitals thead { display: none; }
  .vitals tr { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 2px 8px; padding: 6px 0; }
  .vitals tr + tr { border-top: 1px solid var(--line); }
  .vitals td { padding: 0; border: 0; text-align: left; white-space: normal; }
  .vitals td:first-child { grid-column: 1 / -1; }
  .vitals .label { display: block; }
}
@media (min-width: 700px) {
  .span { display: block; }
}
@media (min-width: 900px) {
  .timeline:has(.player) { grid-template-columns: minmax(0, 1fr) 44%; }
  .player { position: sticky; top: 12px; order: 1; }
}
`;
