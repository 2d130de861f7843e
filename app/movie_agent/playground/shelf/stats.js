// Statistics, for all time or as a year in review. A chart is a list of links, each with its figures in words.

import { html } from "../vendor/preact.js";
import { address, refine, to } from "../base/address.js";
import { mine, withQuery } from "../base/api.js";
import { Pager, Select, useTitle } from "../base/controls.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { counted, inWords, number } from "../base/words.js";
import { Back } from "../film/details.js";
import { shelfVersion } from "../film/marks.js";
import { Tiles } from "../film/tiles.js";
import { ShelfHeading } from "./heading.js";

const A_PAGE = 60;
const CHARTS = {
  month: "By month", year: "By year seen", rating: "Your ratings", genre: "Genres", decade: "Decades",
  director: "Directors", actor: "Actors", country: "Countries", feel: "Feel, by mostly model-written notes",
};

const stars = (value) => counted(Math.round(value * 10) / 10, "star");
const FILMS = {
  best: ["Rated highest", (row) => stars(row.average)],
  most: ["Seen most often", (row) => counted(row.viewings, "viewing")],
  above_crowd: ["You liked it more than IMDb's voters", (row) => `${stars(row.gap)} more`],
  below_crowd: ["You liked it less than IMDb's voters", (row) => `${stars(-row.gap)} less`],
};

function nameOf(by, name) {
  if (by === "month") return inWords(`${name}-01`, { month: "long", year: "numeric" });
  return by === "rating" ? counted(Number(name), "star") : name;
}

function Chart({ by, rows, year }) {
  const most = Math.max(...rows.map((row) => row.films));
  return html`
    <section>
      <h2>${CHARTS[by]}</h2>
      <ul class="bars" aria-label=${CHARTS[by]}>
        ${rows.map((row) => html`
          <li>
            <a href=${to("bar", null, { by, name: row.name, year })}>
              <span class="bar" style=${{ width: `${(100 * row.films) / most}%` }}></span>
              <span>${nameOf(by, row.name)}</span>${" "}
              <span class="figure">${counted(row.films, "film")}${row.average && by !== "rating" && `, ${stars(row.average)}`}</span>
            </a>
          </li>`)}
      </ul>
    </section>`;
}

const Films = ({ title, rows, figure }) => html`
  <section>
    <h2>${title}</h2>
    <ul class="bars" aria-label=${title}>
      ${rows.map((row) => html`
        <li><a href=${to("film", row.name)}><span>${row.label}</span>${" "}<span class="figure">${figure(row)}</span></a></li>`)}
    </ul>
  </section>`;

function Review({ data: { summary, totals, minutes, groups, films }, year, isStale }) {
  if (!totals.films) return html`<p class="empty">Nothing yet. <a href=${to("rate")}>Rate a few films</a>, or <a href=${to("import")}>import your history</a>.</p>`;
  const figures = [
    ["Films", number(totals.films)],
    ["In the diary", number(totals.viewings)],
    ["Hours, at least", minutes && number(Math.floor(minutes / 60))],
    ["Average stars", totals.average?.toFixed(1)],
  ];
  return html`
    <div aria-busy=${isStale}>
      <dl class="figures">${figures.map(([name, value]) => !!value && html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
      <p>${summary}</p>
      <div class="charts">
        ${Object.keys(CHARTS).map((by) => groups[by]?.length > 0 && html`<${Chart} by=${by} rows=${groups[by]} year=${year} />`)}
        ${Object.entries(FILMS).map(([measure, [title, figure]]) =>
          films[measure].length > 0 && html`<${Films} title=${title} rows=${films[measure]} figure=${figure} />`)}
      </div>
    </div>`;
}

export function StatsPage() {
  const { year = "" } = address.value.query;
  const review = useRead(withQuery(mine("stats"), { year }), shelfVersion.value);
  const periods = [["", "All time"], ...(review.data?.years ?? []).map((each) => [`${each}`, `${each} in review`])];
  useTitle(year ? `${year} in review` : "Statistics");
  return html`
    <div class="page">
      <${ShelfHeading} />
      <${Select} label="Period" options=${periods} value=${year} onChange=${(year) => refine(to("stats", null, { year }))} />
      <${review.data ? Review : NotLoaded} ...${review} year=${year} />
    </div>`;
}

// The films of one bar.
export function BarPage() {
  const { by, name = "", year, page = 1 } = address.value.query;
  const films = useRead(withQuery(mine("stats/films"), { by, name, year, page, limit: A_PAGE }), shelfVersion.value);
  const title = nameOf(by, name) + (year && by !== "month" ? `, seen in ${year}` : "");
  const { entries, total } = films.data ?? {};
  useTitle(title);
  return html`
    <div class="page">
      <${Back} />
      <h1>${title}</h1>
      ${entries ? html`
        <p class="total">${counted(total, "film")}</p>
        <${Tiles} name=${title} items=${entries.map((entry) => ({ film: entry.movie, known: entry }))} />
        <${Pager} page=${Number(page)} size=${A_PAGE} total=${total} onTurn=${(page) => (refine(to("bar", null, { by, name, year, page })), scrollTo(0, 0))} />`
      : html`<${NotLoaded} ...${films} />`}
    </div>`;
}
