// Film cards, and the stars that store a rating.

import { mine, read, request } from "./api.js";
import { announce, h, label, problem } from "./dom.js";

const given = new Map();

function paint(group) {
  const rating = given.get(group.dataset.film) ?? 0;
  group.querySelectorAll("button").forEach((button, index) => {
    button.textContent = index + 0.5 < rating ? "★" : index < rating ? "½" : "☆";
    button.classList.toggle("lit", index < rating);
    button.setAttribute("aria-pressed", index + 1 === Math.ceil(rating));
  });
}

export async function refreshRatings() {
  const ratings = await read(mine("ratings"));
  given.clear();
  for (const { movie, rating } of ratings) given.set(movie.id, rating);
  document.querySelectorAll(".stars").forEach(paint);
  return ratings;
}

export const ratingPath = (film) => mine(`ratings/${encodeURIComponent(film.id)}`);

export function stars(film) {
  async function rate(rating) {
    try {
      await request(ratingPath(film), { method: "PUT", json: { rating } });
      await refreshRatings();
      announce(`Saved ${rating} of 5 for ${label(film)}.`);
    } catch (error) {
      group.after(problem(error));
    }
  }
  const group = h("div", { class: "stars", role: "group", "aria-label": `Rate ${label(film)}`, "data-film": film.id },
    [1, 2, 3, 4, 5].map((n) => h("button", { "aria-label": `${n} star${n > 1 ? "s" : ""}`, onclick: () => rate(n) })));
  paint(group);
  return group;
}

function card(film) {
  return h("li", { class: "card" },
    h("h3", {}, film.title),
    h("p", { class: "muted" }, [film.year, film.rating && `IMDb ${film.rating}`].filter(Boolean).join(" · ")),
    h("p", { class: "muted" }, film.genres?.join(", ")),
    film.reason && h("p", { class: "reason" }, film.reason),
    film.summary && film.link?.startsWith("https://") && [
      h("blockquote", { tabindex: 0 }, film.summary),
      h("a", { href: film.link, target: "_blank" }, "Wikipedia, CC BY-SA"),
    ],
    stars(film));
}

export const cards = (films) => films.length > 0 && h("ul", { class: "cards" }, films.map(card));
