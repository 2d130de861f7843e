// Many films as a wall of posters. It is one stop for Tab, and the arrow keys move within it.

import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { once } from "../base/controls.js";
import { useRoving } from "../base/focus.js";
import { Icon, IconButton } from "../base/icons.js";
import { label } from "../base/words.js";
import { useEntry } from "./marks.js";
import { Poster } from "./poster.js";
import { Rating } from "./stars.js";

const Badge = ({ icon, text }) => html`<span role="img" aria-label=${text} title=${text}><${Icon} name=${icon} /></span>`;

function Tile({ film: given, known, note, tabindex, removal }) {
  const entry = useEntry(given, known);
  const film = entry.movie;
  return html`
    <li class="tile" data-unwanted=${entry.unwanted}>
      <a href=${to("film", film.id)} tabindex=${tabindex}>
        <${Poster} film=${film} />
        <span class="name">${film.title}</span>
        <span class="when">${[film.year, note].filter(Boolean).join(" · ")}</span>
        <span class="badges">
          ${entry.rating && html`<${Rating} rating=${entry.rating} />`}
          ${entry.seen && !entry.rating && html`<${Badge} icon="eye" text="Seen" />`}
        </span>
        <span class="flags">
          ${entry.lists.includes("watchlist") && html`<${Badge} icon="bookmark" text="On your watchlist" />`}
          ${entry.unwanted && html`<${Badge} icon="ban" text="Not interested" />`}
        </span>
      </a>
      ${removal && html`
        <${IconButton} icon="trash" label=${removal.label(label(film))} tabindex=${tabindex} onClick=${once(() => removal.run(film))} />`}
    </li>`;
}

// `items` are {film, known?, note?}. `removal` is {label(title), run(film)}, and gives each tile a button and the Delete key.
export function Tiles({ items, removal, name }) {
  const { list, active, focus, props, tabindex } = useRoving(items.length);
  const hadFocus = useRef(false);

  // When the focused film leaves, its neighbour takes the focus.
  hadFocus.current = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body) focus(active);
  });

  function onKeyDown(event) {
    if (event.key === "Delete" && !event.repeat) removal?.run(items[active].film);
    else props.onKeyDown(event);
  }

  return html`
    <ul class="tiles" aria-label=${name} ...${props} onKeyDown=${onKeyDown}>
      ${items.map((item, index) => html`<${Tile} key=${item.film.id} ...${item} removal=${removal} tabindex=${tabindex(index)} />`)}
    </ul>`;
}
