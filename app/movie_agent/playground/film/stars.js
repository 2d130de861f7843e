// A rating in half stars. A tap picks by where it falls; the keyboard and screen readers get a slider.

import { html, useRef, useState } from "../vendor/preact.js";
import { Icon } from "../base/icons.js";
import { counted, label } from "../base/words.js";
import { rate, unsent } from "./marks.js";

// Several presses of an arrow key are one change, so that Undo goes back to where they began.
const SETTLE_MS = 600;

const row = () => [1, 2, 3, 4, 5].map(() => html`<${Icon} name="star" />`);

const Drawn = ({ rating, ...rest }) => html`
  <span class="stars" style=${{ "--rating": rating }} ...${rest}><span>${row()}</span><span class="lit">${row()}</span></span>`;

export const Rating = ({ rating }) => html`<${Drawn} rating=${rating} role="img" aria-label=${counted(rating, "star")} />`;

function ratingAt(event) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return Math.min(Math.max(Math.ceil(((event.clientX - left) / width) * 10), 1), 10) / 2;
}

// `seenOn` is stored with the rating.
export function Stars({ film, rating = 0, seenOn, tabindex }) {
  const [hovered, hover] = useState(null);
  const [chosen, choose] = useState(null);
  const timer = useRef();
  const value = chosen ?? rating;

  function store(stars, delay) {
    hover(null);
    choose(stars);
    clearTimeout(timer.current);
    const marks = { rating: stars || null, seen_on: seenOn };
    unsent.set(film.id, marks);
    timer.current = setTimeout(async () => {
      await rate(film, stars, seenOn);
      if (unsent.get(film.id) === marks) unsent.delete(film.id);
      choose((latest) => (latest === stars ? null : latest));
    }, delay);
  }

  return html`
    <div class="rate" data-hovered=${hovered !== null}>
      <input class="unseen" type="range" min="0" max="5" step="0.5" value=${value} tabindex=${tabindex} aria-label=${`Rate ${label(film)}`}
        aria-valuetext=${value ? counted(value, "star") : "Not rated"}
        onInput=${(event) => store(event.target.valueAsNumber, SETTLE_MS)} />
      <${Drawn} rating=${hovered ?? value} aria-hidden="true" onClick=${(event) => store(ratingAt(event), 0)}
        onPointerMove=${(event) => event.pointerType === "mouse" && hover(ratingAt(event))}
        onPointerLeave=${() => hover(null)} />
    </div>`;
}
