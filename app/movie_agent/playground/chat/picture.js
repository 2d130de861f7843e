// Draws the subgraph behind an answer: people on the left, films in the middle, and on the right genres and the
// films that led to a recommendation.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { label } from "../base/words.js";

const LEFT = { most: 10 }, MIDDLE = { most: 8 }, RIGHT = { most: 10 };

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

const Nodes = ({ nodes }) => html`
  <ul>${nodes.map(({ kind, name, href }) => html`<li class=${`${kind}-node`}><${href ? "a" : "span"} href=${href}>${name}<//></li>`)}</ul>`;

// It is stretched over the gap between two columns, whose rows are all of one height.
function Edges({ edges, side }) {
  const curves = edges.filter(({ other }) => other.column === side).map(({ film, other, type }) => {
    const [from, end] = side === LEFT ? [other.y, film.y] : [film.y, other.y];
    return html`<path d=${`M0 ${from}C.5 ${from} .5 ${end} 1 ${end}`}><title>${type}</title></path>`;
  });
  return html`<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">${curves}</svg>`;
}

export function Picture({ record }) {
  const { columns, edges } = subgraph(record);
  if (!edges.length) return null;
  for (const nodes of columns) {
    nodes.forEach((node, row) => (node.y = (row + 0.5) / nodes.length));
  }
  const [people, films, others] = columns;
  return html`
    <h3>In the graph</h3>
    <div class="picture" role="group" aria-label="The graph behind this answer">
      ${people.length > 0 && html`<${Nodes} nodes=${people} /><${Edges} edges=${edges} side=${LEFT} />`}
      <${Nodes} nodes=${films} />
      ${others.length > 0 && html`<${Edges} edges=${edges} side=${RIGHT} /><${Nodes} nodes=${others} />`}
    </div>`;
}
