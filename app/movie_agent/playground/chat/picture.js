// Draws the subgraph behind an answer: people on the left, films in the middle, and on the right genres and the
// films that led to a recommendation.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { label } from "../base/words.js";

const WIDTH = 760, ROW = 28;
const LEFT = { x: 170, most: 10, letters: 24, dx: -11, dy: 4, anchor: "end" };
const MIDDLE = { x: 290, most: 8, letters: 42, dx: 11, dy: -4, anchor: "start" };
const RIGHT = { x: 590, most: 10, letters: 24, dx: 11, dy: 4, anchor: "start" };

const filmNode = (film) => ({ kind: "film", name: label(film), href: to("film", film.id) });
const personNode = (name) => ({ kind: "person", name, href: to("person", name) });

// The rows of the films that the answer offers or, if it offers none, of all that were read.
function filmRows({ observations, reply }) {
  const rows = observations.flatMap((seen) => seen.queries).flatMap((query) => query.rows);
  const found = rows.flatMap((row) => (row.film ? [row] : (row.films ?? []).map((film) => ({ film }))));
  const named = found.filter(({ film }) => film.title);
  return reply.movies.length ? named.filter(({ film }) => reply.movies.some(({ id }) => id === film.id)) : named;
}

function subgraph(record) {
  const columns = new Map([LEFT, MIDDLE, RIGHT].map((column) => [column, new Map()]));
  const edges = new Map();
  const named = (names) => (names ?? []).filter((name) => record.reply.answer.includes(name));

  function add(column, node) {
    const nodes = columns.get(column);
    if (!nodes.has(node.name) && nodes.size < column.most) nodes.set(node.name, { ...node, column });
    return nodes.get(node.name);
  }

  for (const { film, because } of filmRows(record)) {
    const node = add(MIDDLE, filmNode(film));
    if (!node) break;
    const link = (other, type) => other && edges.set(`${node.name} ${other.name}`, { film: node, other, type });
    const lead = named(film.actors).length ? [] : (film.directors ?? []).slice(0, 1);
    for (const name of [...named(film.directors), ...lead]) link(add(LEFT, personNode(name)), "DIRECTED");
    for (const name of named(film.actors)) link(add(LEFT, personNode(name)), "ACTED_IN");
    for (const name of named(film.genres)) link(add(RIGHT, { kind: "genre", name }), "IN_GENRE");
    if (because?.title) link(add(RIGHT, filmNode(because)), "recommended from");
  }
  return { columns: [...columns.values()].map((nodes) => [...nodes.values()]), edges: [...edges.values()] };
}

function Curve({ film, other, type }) {
  const [from, end] = [film.column.x, other.column.x];
  const bend = other.column === LEFT ? (from + end) / 2 : end - 60;
  return html`<path d=${`M${from} ${film.y}C${bend} ${film.y} ${bend} ${film.y} ${end} ${other.y}`}><title>${type}</title></path>`;
}

function Dot({ column, y, kind, name, href }) {
  const text = name.length > column.letters ? `${name.slice(0, column.letters - 1)}…` : name;
  return html`
    <${href ? "a" : "g"} class=${`${kind}-node`} href=${href}>
      <circle cx=${column.x} cy=${y} r="6" />
      <text x=${column.x + column.dx} y=${y + column.dy} text-anchor=${column.anchor}>${text}</text>
    <//>`;
}

export function Picture({ record }) {
  const { columns, edges } = subgraph(record);
  if (!edges.length) return null;
  const height = ROW * Math.max(...columns.map((nodes) => nodes.length)) + 8;
  for (const nodes of columns) {
    nodes.forEach((node, row) => (node.y = (height * (row + 0.5)) / nodes.length));
  }
  return html`
    <h3>In the graph</h3>
    <div class="picture">
      <svg viewBox=${`0 0 ${WIDTH} ${height}`} role="group" aria-label="The graph behind this answer">
        ${edges.map((edge) => html`<${Curve} ...${edge} />`)}
        ${columns.flat().map((node) => html`<${Dot} ...${node} />`)}
      </svg>
    </div>`;
}
