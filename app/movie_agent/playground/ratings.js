// My ratings: list, change, delete, import and export.

import { mine, read, request } from "./api.js";
import { ratingPath, refreshRatings, stars } from "./cards.js";
import { byId, h, label, problem } from "./dom.js";

const fail = (error) => byId("imported").replaceChildren(problem(error));

export async function showRatings() {
  const remove = (film) => request(ratingPath(film), { method: "DELETE" }).then(showRatings, fail);
  const ratings = (await refreshRatings().catch(fail)) ?? [];
  const rows = ratings.map(({ movie }) => h("li", {},
    h("span", {}, label(movie)),
    stars(movie),
    h("button", { class: "quiet muted", "aria-label": `Delete the rating of ${label(movie)}`, onclick: () => remove(movie) }, "Delete")));
  byId("rated").replaceChildren(...(rows.length ? rows : [h("li", { class: "muted" }, "Nothing yet. Press a star on a film, or say what you loved.")]));
}

async function importFile(file) {
  byId("imported").replaceChildren(`Importing ${file.name}…`);
  const path = mine(`ratings/import?filename=${encodeURIComponent(file.name)}`);
  const { matched, rated, watched, unmatched } = await read(path, { method: "POST", body: file });
  byId("imported").replaceChildren(h("div", {},
    h("p", {}, `Matched ${matched} films: ${rated} rated, ${watched} only watched.`),
    unmatched.length > 0 && h("details", {},
      h("summary", {}, `${unmatched.length} not matched`),
      h("ul", {}, unmatched.map((entry) => h("li", {}, `${label(entry)}: ${entry.reason}`))))));
  await showRatings();
}

async function exportFile() {
  const href = URL.createObjectURL(await (await request(mine("ratings/export"))).blob());
  h("a", { href, download: "ratings.csv" }).click();
  URL.revokeObjectURL(href);
}

export function startRatings(showView) {
  function take(file) {
    if (!file) return;
    showView("ratings");
    importFile(file).catch(fail);
  }
  byId("file").addEventListener("change", ({ target }) => (take(target.files[0]), (target.value = "")));
  byId("export").addEventListener("click", () => exportFile().catch(fail));
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => event.dataTransfer.files.length && (event.preventDefault(), take(event.dataTransfer.files[0])));
}
