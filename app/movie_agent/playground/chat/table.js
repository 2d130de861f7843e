// Under `--graph`: an answer's rows as a table, the graph behind them, and what a new conversation opens with.

import { html } from "../vendor/preact.js";
import { Detail } from "../base/loading.js";
import { me, modelNote } from "../base/session.js";

const WIDTH = 760, ROW = 34, MARGIN = 150, LETTERS = 24;

// Each row has a line "- …" in the text, and the table takes the place of the last such list.
export function Rows({ answer, table: { columns, rows } }) {
  const lines = answer.split("\n");
  const end = lines.findLastIndex((line) => line.trimStart().startsWith("- ")) + 1;
  const start = end >= rows.length ? end - rows.length : lines.length;
  const [before, after] = [lines.slice(0, start), lines.slice(start + rows.length)].map((part) => part.join("\n").trim());
  return html`
    <p class="answer">${before}</p>
    <div class="rows-table" role="group" aria-label="Rows" tabindex="0">
      <table>
        <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
        <tbody>
          ${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>
    ${after && html`<p class="answer">${after}</p>`}`;
}

// Each thing stands one column to the right of the thing that first leads to it.
function placed(edges) {
  const depths = new Map();
  for (const { start, end } of edges) {
    if (!depths.has(start)) depths.set(start, depths.has(end) ? depths.get(end) - 1 : 0);
    if (!depths.has(end)) depths.set(end, depths.get(start) + 1);
  }
  const levels = [...new Set(depths.values())].sort((a, b) => a - b);
  const columns = levels.map((level) => [...depths.keys()].filter((name) => depths.get(name) === level));
  const height = ROW * Math.max(...columns.map((names) => names.length)) + ROW / 2;
  const x = (column) => MARGIN / 2 + ((WIDTH - MARGIN) * column) / Math.max(columns.length - 1, 1);
  const places = columns.flatMap((names, column) =>
    names.map((name, row) => [name, { x: x(column), y: ROW / 4 + (height * (row + 0.5)) / names.length }]));
  return { height, places: new Map(places) };
}

export function Subgraph({ edges }) {
  if (!edges?.length) return null;
  const { height, places } = placed(edges);
  return html`
    <h3>In the graph</h3>
    <p class="muted">By ${[...new Set(edges.map(({ relation }) => `“${relation}”`))].join(", ")}</p>
    <div class="subgraph" tabindex="0">
      <svg viewBox=${`0 0 ${WIDTH} ${height}`} role="group" aria-label="The graph behind this answer">
        ${edges.map(({ start, relation, end }) => {
          const [from, to] = [places.get(start), places.get(end)];
          return html`<path d=${`M${from.x} ${from.y}L${to.x} ${to.y}`}><title>${start} → ${relation} → ${end}</title></path>`;
        })}
        ${[...places].map(([name, { x, y }]) => html`
          <g>
            <circle cx=${x} cy=${y} r="5" />
            <text x=${x} y=${y - 9} text-anchor="middle">${name.length > LETTERS ? `${name.slice(0, LETTERS - 1)}…` : name}</text>
          </g>`)}
      </svg>
    </div>`;
}

export const GraphWelcome = () => html`
  <div class="welcome">
    <p class="greeting">What would you like to know?</p>
    <p class="muted">Ask about ${me.value.subject}. Each answer says how I read your question.</p>
    ${modelNote() && html`<${Detail} text=${modelNote()} />`}
  </div>`;
