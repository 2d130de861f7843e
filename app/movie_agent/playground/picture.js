// Draws the subgraph behind an answer: people on the left, films in the middle, and on the right genres and the
// films that led to a recommendation.

import { h, label, svg } from "./dom.js";

const WIDTH = 760, ROW = 28, COLUMNS = [170, 290, 590], MOST_FILMS = 8, MOST_BESIDE = 10;

function subgraph({ observations, reply }) {
  const columns = [new Map(), new Map(), new Map()], edges = [];
  const rows = observations.flatMap((seen) => seen.queries).flatMap((query) => query.rows);
  const found = rows.flatMap((row) => (row.film ? [row] : (row.films ?? []).map((film) => ({ film }))));
  const offered = found.filter(({ film }) => reply.movies.some(({ id }) => id === film.id));

  function add(column, kind, name, question) {
    if (!columns[column].has(name) && columns[column].size < (column === 1 ? MOST_FILMS : MOST_BESIDE)) {
      columns[column].set(name, { column, kind, name, question });
    }
    return columns[column].get(name);
  }
  const about = (name) => `Tell me about ${name}`;
  for (const { film, because } of reply.movies.length ? offered : found) {
    const node = add(1, "film", label(film), about(label(film)));
    if (!node) break;
    const link = (other, type) => other && edges.push({ film: node, other, type });
    const named = (names) => (names ?? []).filter((name) => reply.answer.includes(name));
    const lead = named(film.actors).length ? [] : (film.directors ?? []).slice(0, 1);
    for (const name of new Set([...named(film.directors), ...lead])) link(add(0, "person", name, about(name)), "DIRECTED");
    for (const name of named(film.actors)) link(add(0, "person", name, about(name)), "ACTED_IN");
    for (const name of named(film.genres)) link(add(2, "genre", name, `Recommend a ${name} film`), "IN_GENRE");
    if (because) link(add(2, "film", label(because), about(label(because))), "recommended from");
  }
  return { columns: columns.map((column) => [...column.values()]), edges };
}

export function picture(turn, ask) {
  const { columns, edges } = subgraph(turn);
  if (!columns[1].length) return null;
  const height = ROW * Math.max(...columns.map((column) => column.length)) + 8;
  for (const column of columns) {
    column.forEach((node, row) => Object.assign(node, { x: COLUMNS[node.column], y: (height * (row + 0.5)) / column.length }));
  }
  const curve = ({ film, other, type }) => {
    const bend = other.column === 0 ? (film.x + other.x) / 2 : other.x - 60;
    return svg("path", { d: `M${film.x} ${film.y}C${bend} ${film.y} ${bend} ${film.y} ${other.x} ${other.y}` }, svg("title", {}, type));
  };
  const dot = ({ x, y, column, kind, name, question }) =>
    svg("g", {
      class: kind, role: "button", tabindex: 0, "aria-label": question,
      onclick: () => ask(question), onkeydown: (event) => ["Enter", " "].includes(event.key) && ask(question),
    },
    svg("circle", { cx: x, cy: y, r: 6 }),
    svg("text", { x: x + (column ? 11 : -11), y: y + (column === 1 ? -4 : 4), "text-anchor": column ? "start" : "end" },
      name.length > [24, 42, 24][column] ? `${name.slice(0, [23, 41, 23][column])}…` : name));
  return h("div", { class: "picture" },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": "The graph behind this answer" },
      edges.map(curve), columns.flat().map(dot)));
}
