// A film as a card, with one tap for each mark.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { once } from "../base/controls.js";
import { useRoving } from "../base/focus.js";
import { Icon } from "../base/icons.js";
import { label, length } from "../base/words.js";
import { askInChat } from "../chat/conversation.js";
import { setListed, setSeen, setUnwanted, useEntry } from "./marks.js";
import { Poster } from "./poster.js";
import { Stars } from "./stars.js";

export const Facts = ({ film }) => html`
  <p class="facts">
    ${film.year && html`<span>${film.year}</span>`}
    ${film.minutes && html`<span>${length(film.minutes)}</span>`}
    ${film.certificate && html`<span class="certificate" title="US age rating">${film.certificate}</span>`}
    ${film.rating && html`<span>IMDb ${film.rating.toFixed(1)}</span>`}
    ${film.owned && html`<span class="owned">In your library</span>`}
  </p>`;

// Wikipedia's text must be shown with its link.
export const Credit = ({ film }) =>
  film.link?.startsWith("https://") && html`<a class="credit" href=${film.link} target="_blank">Wikipedia, CC BY-SA</a>`;

export const LibraryLink = ({ film, tabindex }) => /^https?:/.test(film.library_link) && html`
  <a class="button primary" href=${film.library_link} target="_blank" tabindex=${tabindex}><${Icon} name="play" />Open in your library</a>`;

// The words are only shown. The service goes by the id.
const TAPS = { like: "More like", skip: "Not", choose: "Let's watch" };
export const tap = (action, film) => once(() => askInChat(`${TAPS[action]} ${label(film)}`, { action, id: film.id }));

export function Actions({ entry, tabindex }) {
  const film = entry.movie;
  const isWanted = entry.lists.includes("watchlist");
  const action = (icon, text, isOn, onClick) => html`
    <button aria-pressed=${isOn} title=${text} tabindex=${tabindex} onClick=${onClick}><${Icon} name=${icon} /><span>${text}</span></button>`;
  return html`
    <div class="actions" role="group" aria-label=${label(film)}>
      ${action("eye", "Seen", Boolean(entry.seen), once(() => setSeen(film, !entry.seen)))}
      ${action("bookmark", "Watchlist", isWanted, once(() => setListed(film, "watchlist", !isWanted)))}
      ${action("ban", "Not interested", Boolean(entry.unwanted), once(() => setUnwanted(film, !entry.unwanted)))}
      ${action("sparkle", "More like this", undefined, tap("like", film))}
    </div>`;
}

// `picks` names the taps that apply: a film that was not offered cannot be turned down.
const Picks = ({ film, picks, tabindex }) => html`
  <div class="picks" role="group" aria-label=${`Decide on ${label(film)}`}>
    <button tabindex=${tabindex} onClick=${tap("choose", film)}>Watch this</button>
    ${picks.includes("skip") && html`<button class="quiet" tabindex=${tabindex} onClick=${tap("skip", film)}>Not this one</button>`}
  </div>`;

// A reason reads "The premise — why it fits.", or has only one of the two. Gives both.
function premiseAndFit(pitch, reason = "") {
  const premise = pitch?.replace(/\.$/, "") ?? reason.slice(0, Math.max(reason.lastIndexOf(" — "), 0));
  if (!premise || !reason.toLowerCase().startsWith(premise.toLowerCase())) return [pitch, reason];
  return [pitch ?? premise.replace(/(?<!…)$/, "."), reason.slice(premise.length).replace(/^\.?( — )?/, "")];
}

const BY_OWNER = " (From the owner of this service.)";

function Card({ film: given, note = given.reason, known, date, picks, isChosen, tabindex }) {
  const entry = useEntry(given, known);
  const film = entry.movie;
  const [premise, fit] = premiseAndFit(film.pitch, note);
  return html`
    <li class="card" data-unwanted=${entry.unwanted} data-chosen=${isChosen}>
      <a class="cover" href=${to("film", film.id)} tabindex="-1" aria-hidden="true"><${Poster} film=${film} /></a>
      <div class="about">
        <h3><a href=${to("film", film.id)} tabindex=${tabindex}>${film.title}</a></h3>
        <${Facts} film=${film} />
        <p class="genres">${film.genres?.join(", ")}</p>
        ${premise && !film.summary && html`<p class="pitch" data-noted=${Boolean(film.pitch) && !film.pitch_is_owners}>${premise}${film.pitch_is_owners && BY_OWNER}</p>`}
        ${fit && html`<p class="reason">${fit}</p>`}
        ${date && html`<p class="when">${date}</p>`}
        ${film.summary && html`<p class="summary">${film.summary}</p><${Credit} film=${film} />`}
        ${isChosen && html`<${LibraryLink} film=${film} tabindex=${tabindex} />`}
      </div>
      ${picks && html`<${Picks} film=${film} picks=${picks} tabindex=${tabindex} />`}
      <${Stars} film=${film} rating=${entry.rating} tabindex=${tabindex} />
      <${Actions} entry=${entry} tabindex=${tabindex} />
    </li>`;
}

// `items` are each card's properties. The style sheet shows each part of the footnote only where it applies.
export function CardList({ items }) {
  const roving = useRoving(items.length);
  return html`
    <ul class="cards" ...${roving.props}>
      ${items.map((item, index) => html`<${Card} key=${item.film.id} ...${item} tabindex=${roving.tabindex(index)} />`)}
    </ul>
    <div class="footnote">
      <span class="written">Descriptions are model-written and unchecked.</span>
      <span class="hint" aria-hidden="true">Arrow keys lead to the other films, <kbd>/</kbd> to the message box.</span>
    </div>`;
}

// `notes` has a line of text for a film's id.
export const Cards = ({ films, notes = {}, picks, chosen }) => html`
  <${CardList} items=${films.map((film) => ({ film, note: notes[film.id], picks, isChosen: film.id === chosen }))} />`;
