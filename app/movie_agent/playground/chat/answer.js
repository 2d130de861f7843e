// An answer's text, with each film's card in the place where the text names it.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { withCode } from "../base/controls.js";
import { label, withoutUpdateCommand } from "../base/words.js";
import { Cards } from "../film/card.js";
import { Rows } from "./table.js";

const MOST_PEOPLE = 12;

// Each list of cards says this itself.
const ON_PITCHES = "The descriptions are from mostly model-written notes.";

// With its **headings** in bold, its Wikipedia credit as a link, and the way to an update in place of its command.
const prose = (text) =>
  withoutUpdateCommand(text).split(/(^\*\*.+\*\*$|https:\/\/en\.wikipedia\.org\/[^\s)]+|[Aa]n update in Settings)/m).map((piece, index) => {
    if (index % 2 === 0) return withCode(piece);
    if (piece.startsWith("**")) return html`<strong>${piece.slice(2, -2)}</strong>`;
    if (piece.startsWith("https:")) return html`<a href=${piece} target="_blank">the article</a>`;
    return html`<a href=${to("settings")}>${piece}</a>`;
  });

const literal = (text) => text.replace(/[^\w\s]/g, "\\$&");

// "Comedies: A, B with 3 and C." loses its titles, where their cards follow. What it says of each goes on that card.
function withoutTitles(line, films) {
  if (films.length < 2) return null;
  const items = films.map((film) => `${literal(label(film))}(.*?)`).join("(?:, | and )");
  const [, heading, ...parts] = line.match(new RegExp(`^(.*?): ${items}\\.((?: [A-Z\`].*)?)$`)) ?? [];
  if (!heading) return null;
  // "at 8.8" and "at 95 minutes" are among a card's facts.
  const notes = films.map((_, index) => parts[index].replace(/^ at [\d.]+( minutes)?( and [\d.]+( minutes)?)?|[[\]]/g, "").trim());
  return { line: parts.at(-1) ? `${heading}.${parts.at(-1)}` : `${heading}:`, notes };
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
      const list = withoutTitles(line, unlisted);
      if (film) addFilm(film, line.slice(`- ${label(film)}: `.length));
      else addLine(list?.line ?? line);
      list?.notes.forEach((note, index) => unplaced.has(unlisted[index]) && addFilm(unlisted[index], note));
    }
    for (const film of unlisted) {
      if (unplaced.has(film) && paragraph.includes(label(film))) addFilm(film);
    }
    if (blocks.at(-1)?.lines) addLine("");
  }
  for (const film of unplaced) addFilm(film);
  return blocks;
}

export function Answer({ reply: { answer, movies, people, chosen, table }, isOffer }) {
  if (table) return html`<${Rows} answer=${answer} table=${table} />`;
  // A summary that the answer quotes need not be read twice.
  const films = movies.map((film) => (film.summary && answer.includes(film.summary) ? { ...film, summary: null } : film));
  return html`
    ${arrange(answer.replace(ON_PITCHES, ""), films).map((block) =>
      block.films
        ? html`<${Cards} ...${block} isOffer=${isOffer} chosen=${chosen} />`
        : html`<p class="answer">${prose(block.lines.join("\n").trim())}</p>`)}
    ${people.length > 0 && html`
      <ul class="chips people" aria-label="People">
        ${people.slice(0, MOST_PEOPLE).map(({ name }) => html`<li><a href=${to("person", name)}>${name}</a></li>`)}
      </ul>`}`;
}
