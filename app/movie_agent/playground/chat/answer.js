// An answer's text, with each film's card in the place where the text names it.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { withCode } from "../base/controls.js";
import { label, withDatesInWords, withoutUpdateCommand } from "../base/words.js";
import { Cards } from "../film/card.js";
import { Rows } from "./table.js";

const MOST_PEOPLE = 12;

// Each list of cards says this itself.
const ON_PITCHES = / ?The descriptions are mostly model-written\./;
// It opens the remarks, which follow the films.
const NOT_USED = /^I (?:don't know|couldn't apply) .*?”\.(?: |$)/m;
// A card's own buttons show these, and stay true when they change.
const MARKS = ["seen", "not interested"];
// These list films that the user knows, and cards would only list them again.
const RECORDS = ["Diary", "Stats"];

// With its **headings** in bold, its dates in words, and links to its Wikipedia credit and to Settings.
const prose = (text) =>
  withoutUpdateCommand(text).split(/(^\*\*.+\*\*$|https:\/\/en\.wikipedia\.org\/[^\s)]+|[Aa]n update in Settings|(?<=see )Settings)/m).map((piece, index) => {
    if (index % 2 === 0) return withCode(withDatesInWords(piece));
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

// Gives blocks of {lines}, {items} and {films, notes}. A line such as "- Jaws (1975): why" becomes that film's card.
// Any other line with a dash is an item, and links to the film that it names.
// Any other film's card follows the first run of paragraphs that name it.
function arrange(answer, movies, { linksSuffice }) {
  const lines = answer.split("\n");
  const listedIn = (line) => (film) => line === `- ${label(film)}` || line.startsWith(`- ${label(film)}: `);
  const unplaced = new Set(movies);
  const unlisted = movies.filter((film) => !lines.some((line) => listedIn(line)(film)));
  const blocks = [];

  function addFilm(film, note) {
    if (!blocks.at(-1)?.films) blocks.push({ films: [], notes: {} });
    blocks.at(-1).films.push(film);
    blocks.at(-1).notes[film.id] = (!MARKS.includes(note) && note) || undefined;
    unplaced.delete(film);
  }

  function addLine(line) {
    if (!blocks.at(-1)?.lines) blocks.push({ lines: [] });
    blocks.at(-1).lines.push(line);
  }

  function addItem(text) {
    if (!blocks.at(-1)?.items) blocks.push({ items: [] });
    // One label can end with another, so the longest label wins.
    const [film] = movies.filter((each) => text.includes(label(each))).sort((one, other) => label(other).length - label(one).length);
    blocks.at(-1).items.push({ text, film });
    if (linksSuffice && unlisted.includes(film)) unplaced.delete(film);
  }

  const paragraphs = answer.split("\n\n");
  for (const [place, paragraph] of paragraphs.entries()) {
    for (const line of paragraph.split("\n")) {
      const film = [...unplaced].find(listedIn(line));
      const list = withoutTitles(line, unlisted);
      if (film) addFilm(film, line.slice(`- ${label(film)}: `.length));
      else if (line.startsWith("- ") && !list) addItem(line.slice(2));
      else addLine(list?.line ?? line);
      list?.notes.forEach((note, index) => unplaced.has(unlisted[index]) && addFilm(unlisted[index], note));
    }
    for (const film of unlisted) {
      const isNamedIn = (text = "") => text.includes(label(film));
      if (unplaced.has(film) && isNamedIn(paragraph) && !isNamedIn(paragraphs[place + 1])) addFilm(film);
    }
    if (blocks.at(-1)?.lines) addLine("");
  }
  for (const film of unplaced) addFilm(film);
  return blocks;
}

function Item({ text, film }) {
  if (!film) return html`<li>${prose(text)}</li>`;
  const [before, ...after] = text.split(label(film));
  return html`<li>${prose(before)}<a href=${to("film", film.id)}>${label(film)}</a>${prose(after.join(label(film)))}</li>`;
}

function Block({ lines, items, ...cards }) {
  if (lines) return html`<p class="answer">${prose(lines.join("\n").trim())}</p>`;
  if (items) return html`<ul class="answer">${items.map((item) => html`<${Item} ...${item} />`)}</ul>`;
  return html`<${Cards} ...${cards} />`;
}

export function Answer({ reply: { answer, movies, people, chosen, table, not_applied, steps }, picks }) {
  if (table) return html`<${Rows} answer=${answer} table=${table} />`;
  // A summary that the answer quotes need not be read twice.
  const films = movies.map((film) => (film.summary && answer.includes(film.summary) ? { ...film, summary: null } : film));
  // Under several cards it would be read last or never, and they would be taken for what was asked.
  const [notUsed = ""] = (films.length > 1 && not_applied?.length > 0 && answer.match(NOT_USED)) || [];
  const rest = answer.replace(notUsed, "").replace(ON_PITCHES, "").trim();
  const linksSuffice = steps?.length > 0 && steps.every(({ tool }) => RECORDS.includes(tool));
  return html`
    ${notUsed && html`<p class="note">${notUsed}</p>`}
    ${arrange(rest, films, { linksSuffice }).map((block) => html`<${Block} ...${block} picks=${picks} chosen=${chosen} />`)}
    ${people.length > 0 && html`
      <ul class="chips people" aria-label="People">
        ${people.slice(0, MOST_PEOPLE).map(({ name }) => html`<li><a href=${to("person", name)}>${name}</a></li>`)}
      </ul>`}`;
}
