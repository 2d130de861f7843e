// An answer's text, with each film's card in the place where the text names it.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { withCode } from "../base/controls.js";
import { label } from "../base/words.js";
import { Cards } from "../film/card.js";

const MOST_PEOPLE = 12;

// With its **headings** in bold and its Wikipedia credit as a link.
const prose = (text) =>
  text.split(/(^\*\*.+\*\*$|https:\/\/en\.wikipedia\.org\/[^\s)]+)/m).map((piece, index) => {
    if (index % 2 === 0) return withCode(piece);
    return piece.startsWith("**") ? html`<strong>${piece.slice(2, -2)}</strong>` : html`<a href=${piece} target="_blank">the article</a>`;
  });

// "Comedies: A, B and C." loses its titles, where their cards follow.
function withoutTitles(line, films) {
  if (films.length < 3) return line;
  const titles = films.map(label);
  const ending = `: ${titles.slice(0, -1).join(", ")} and ${titles.at(-1)}.`;
  return line.endsWith(ending) ? line.replace(ending, ":") : line.replace(ending, ".");
}

// Gives {lines} and {films, notes} in turn. A line such as "- Jaws (1975): why" becomes that film's card.
// Any other film's card follows the first paragraph that names it.
function arrange(answer, movies) {
  const lines = answer.split("\n");
  const listedIn = (line) => (film) => line === `- ${label(film)}` || line.startsWith(`- ${label(film)}: `);
  const unplaced = new Set(movies);
  const unlisted = movies.filter((film) => !lines.some((line) => listedIn(line)(film)));
  const blocks = [];

  function addFilm(film, note) {
    if (!blocks.at(-1)?.films) blocks.push({ films: [], notes: {} });
    blocks.at(-1).films.push(film);
    blocks.at(-1).notes[film.id] = note || undefined;
    unplaced.delete(film);
  }

  function addLine(line) {
    if (!blocks.at(-1)?.lines) blocks.push({ lines: [] });
    blocks.at(-1).lines.push(line);
  }

  for (const paragraph of answer.split("\n\n")) {
    for (const line of paragraph.split("\n")) {
      const film = [...unplaced].find(listedIn(line));
      if (film) addFilm(film, line.slice(`- ${label(film)}: `.length));
      else addLine(withoutTitles(line, unlisted));
    }
    for (const film of unlisted) {
      if (unplaced.has(film) && paragraph.includes(label(film))) addFilm(film);
    }
    if (blocks.at(-1)?.lines) addLine("");
  }
  for (const film of unplaced) addFilm(film);
  return blocks;
}

export function Answer({ reply: { answer, movies, people } }) {
  // A summary that the answer quotes need not be read twice.
  const films = movies.map((film) => (film.summary && answer.includes(film.summary) ? { ...film, summary: null } : film));
  return html`
    ${arrange(answer, films).map((block) =>
      block.films ? html`<${Cards} ...${block} />` : html`<p class="answer">${prose(block.lines.join("\n").trim())}</p>`)}
    ${people.length > 0 && html`
      <ul class="chips people" aria-label="People">
        ${people.slice(0, MOST_PEOPLE).map(({ name }) => html`<li><a href=${to("person", name)}>${name}</a></li>`)}
      </ul>`}`;
}
