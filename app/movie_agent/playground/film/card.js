// A film as a card, with one tap for each mark.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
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

export function Actions({ entry }) {
  const film = entry.movie;
  const isWanted = entry.lists.includes("watchlist");
  const action = (icon, text, isOn, onClick) => html`
    <button aria-pressed=${isOn} title=${text} onClick=${onClick}><${Icon} name=${icon} /><span>${text}</span></button>`;
  return html`
    <div class="actions" role="group" aria-label=${label(film)}>
      ${action("eye", "Seen", Boolean(entry.seen), () => setSeen(film, !entry.seen))}
      ${action("bookmark", "Watchlist", isWanted, () => setListed(film, "watchlist", !isWanted))}
      ${action("ban", "Not interested", Boolean(entry.unwanted), () => setUnwanted(film, !entry.unwanted))}
      ${action("sparkle", "More like this", undefined, () => askInChat(`Recommend films like ${label(film)}`))}
    </div>`;
}

// The facts above a reason already give the rating.
const withoutRating = (reason) => reason?.replace(/(^|; )[\d.]+ on IMDb$/, "");

export function Card({ film: given, note = given.reason, known, date }) {
  const entry = useEntry(given, known);
  const film = entry.movie;
  const reason = withoutRating(note);
  return html`
    <li class="card" data-unwanted=${entry.unwanted}>
      <a class="cover" href=${to("film", film.id)} tabindex="-1" aria-hidden="true"><${Poster} film=${film} /></a>
      <div class="about">
        <h3><a href=${to("film", film.id)}>${film.title}</a></h3>
        <${Facts} film=${film} />
        ${reason ? html`<p class="reason">${reason}</p>` : html`<p class="genres">${film.genres?.slice(0, 3).join(", ")}</p>`}
        ${date && html`<p class="when">${date}</p>`}
        ${film.summary && html`<p class="summary">${film.summary}</p><${Credit} film=${film} />`}
      </div>
      <${Stars} film=${film} rating=${entry.rating} />
      <${Actions} entry=${entry} />
    </li>`;
}

// `notes` has a line of text for a film's id.
export function Cards({ films, notes = {} }) {
  const isWide = films.length < 3 || films.some((film) => film.summary);
  return html`
    <ul class="cards" data-wide=${isWide}>
      ${films.map((film) => html`<${Card} key=${film.id} film=${film} note=${notes[film.id]} />`)}
    </ul>`;
}
