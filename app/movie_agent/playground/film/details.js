// A film's page.

import { html, useEffect, useRef } from "../vendor/preact.js";
import { goBack, to } from "../base/address.js";
import { segment } from "../base/api.js";
import { Adder, once, useTitle } from "../base/controls.js";
import { Icon } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { label } from "../base/words.js";
import { Viewings } from "../shelf/diary.js";
import { AddToShared } from "../shelf/household.js";
import { Actions, Credit, Facts, LibraryLink, tap } from "./card.js";
import { rate, setListed, setSeenOn, useCounts, useEntry } from "./marks.js";
import { Poster } from "./poster.js";
import { Stars } from "./stars.js";
import { Tiles } from "./tiles.js";

export const Back = () => html`<button class="back" onClick=${goBack}><${Icon} name="back" />Back</button>`;

const people = (names) => names.map((name, index) => [index ? ", " : "", html`<a href=${to("person", name)}>${name}</a>`]);

function SeenOn({ entry }) {
  const field = useRef();
  useEffect(() => {
    if (document.activeElement !== field.current) field.current.value = entry.seen_on ?? "";
  }, [entry.seen_on]);
  // Typing a year passes through whole dates such as 0002 and 0020.
  const store = ({ target }) => target.validity.valid && setSeenOn(entry.movie, target.value);
  return html`<label class="seen-on">Seen on <input ref=${field} type="date" min="1890-01-01" max="9999-12-31" onChange=${store} /></label>`;
}

function Marks({ entry }) {
  const film = entry.movie;
  const row = useRef();
  const counts = useCounts();
  const lists = [...new Set([...Object.keys(counts?.lists ?? {}), ...entry.lists])].filter((name) => name !== "watchlist");
  function unrate() {
    row.current.querySelector("input").focus();
    rate(film, 0);
  }
  return html`
    <section class="marks" aria-label="Your marks">
      <div class="row" ref=${row}>
        <${Stars} film=${film} rating=${entry.rating} />
        ${entry.rating && html`<button class="quiet" aria-label="Remove the rating" onClick=${unrate}>Remove</button>`}
      </div>
      <${Actions} entry=${entry} />
      ${entry.seen && html`<${SeenOn} entry=${entry} />`}
      <${Viewings} entry=${entry} />
      <div class="chips">
        ${lists.sort().map((name) => html`
          <button key=${name} aria-pressed=${entry.lists.includes(name)}
            onClick=${once(() => setListed(film, name, !entry.lists.includes(name)))}>${name}</button>`)}
      </div>
      <${Adder} label="Add to a new list" placeholder="New list" onAdd=${(name) => setListed(film, name, true)} />
      <${AddToShared} film=${film} />
    </section>`;
}

// `facts` are [name, value] pairs. An empty value is left out.
function Definitions({ facts }) {
  const given = facts.filter(([, value]) => value?.length);
  return given.length > 0 && html`<dl>${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

const NOTE_PARTS = { pitch: "description", feel: "feel", about: "subjects", age: "age", cautions: "cautions" };

function authors(byOwner) {
  const theirs = byOwner.map((field) => NOTE_PARTS[field]).filter(Boolean);
  if (theirs.length === Object.keys(NOTE_PARTS).length) return "From the owner of this service.";
  if (theirs.length === 0) return "Model-written and unchecked.";
  return `From the owner of this service: ${theirs.join(", ")}. The rest is model-written and unchecked.`;
}

function Note({ pitch, note: { feel, about, age, cautions, by_owner } }) {
  const facts = [
    ["Feels", feel.join(", ")],
    ["About", about.join(", ")],
    ["Age", age === undefined ? "" : age ? `from about ${age}` : "any"],
    ["Cautions", cautions.join(", ") || "none noted"],
  ];
  return html`
    <section class="noted" aria-label="What it is like">
      ${pitch && html`<p class="lead">${pitch}</p>`}
      <${Definitions} facts=${facts} />
      <p class="small muted">${authors(by_owner)} The age is advice, not a rating, and cautions may be missing.</p>
    </section>`;
}

function Story({ film }) {
  const facts = [
    ["Written by", people(film.writers)],
    ["Music by", people(film.composers)],
    ["Language", film.languages.join(", ")],
    ["Country", film.countries.join(", ")],
  ];
  return html`
    <div class="story">
      ${film.note && html`<${Note} ...${film} />`}
      ${film.summary && html`<p>${film.summary} <${Credit} film=${film} /></p>`}
      <${Definitions} facts=${facts} />
      ${film.note?.kin.length > 0 && html`
        <h2>If you like this <span class="count">${film.note.by_owner.includes("kin") ? "the owner's choice" : "model-written"}</span></h2>
        <${Tiles} name="If you like this" items=${film.note.kin.map((kin) => ({ film: kin }))} />`}
      ${film.cast.length > 0 && html`
        <h2>Cast</h2>
        <ul class="chips">
          ${film.cast.map(({ name, character }) => html`
            <li><a href=${to("person", name)}>${name}${character && html` <span class="muted">${character}</span>`}</a></li>`)}
        </ul>`}
      ${film.oscars.length > 0 && html`
        <h2>Oscars</h2>
        <ul class="oscars">
          ${film.oscars.map(({ won, category, nominees }) => html`
            <li data-won=${won}><b>${won ? "Won" : "Nominated"}</b><span>${category} <span class="muted">${nominees.join(", ")}</span></span></li>`)}
        </ul>`}
    </div>`;
}

export function FilmPage({ id }) {
  const details = useRead(`films/${segment(id)}`);
  const entry = useEntry({ id, ...details.data });
  const film = entry.movie;
  useTitle(film.title && label(film));
  // An entry outlives its film, and can still be changed.
  const isOnlyOnShelf = details.error?.code === "unknown_film" && film.title;
  if (!details.data && !isOnlyOnShelf) return html`<div class="page"><${Back} /><${NotLoaded} ...${details} /></div>`;
  return html`
    <div class="page">
      <${Back} />
      <article class="film">
        <${Poster} film=${film} />
        <header>
          <h1>${film.title}</h1>
          <${Facts} film=${film} />
          ${film.directors?.length > 0 && html`<p>Directed by ${people(film.directors)}</p>`}
          <p class="muted">${isOnlyOnShelf ? "The catalogue does not have this film." : film.genres?.join(", ")}</p>
          <div class="row picks">
            <${LibraryLink} film=${film} />
            ${details.data && html`<button onClick=${tap("choose", film)}>Watch this</button>`}
          </div>
        </header>
        <${Marks} entry=${entry} />
        ${details.data && html`<${Story} film=${details.data} />`}
      </article>
    </div>`;
}
