// A person's films.

import { html } from "../vendor/preact.js";
import { refine, to } from "../base/address.js";
import { segment } from "../base/api.js";
import { Select, useTitle } from "../base/controls.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { counted } from "../base/words.js";
import { Back } from "./details.js";
import { Tiles } from "./tiles.js";

const JOBS = { directed: "Directed", acted: "Acted in", wrote: "Wrote", scored: "Wrote the music for" };
const SORTS = [["", "Best known"], ["year", "Newest"], ["rating", "Best rated"]];

function Job({ name, films, sort }) {
  const sorted = sort ? films.toSorted((one, other) => (other[sort] ?? 0) - (one[sort] ?? 0)) : films;
  return html`
    <h2>${name} <span class="count">${counted(films.length, "film")}</span></h2>
    <${Tiles} name=${name} items=${sorted.map((film) => ({ film }))} />`;
}

export function PersonPage({ id: name, query: { sort = "" } }) {
  const credits = useRead(`people/${segment(name)}`);
  const { data } = credits;
  useTitle(name);
  const jobs = data && Object.keys(JOBS).filter((job) => data[job].length).sort((one, other) => data[other].length - data[one].length);
  return html`
    <div class="page">
      <${Back} />
      <header class="heading">
        <h1>${name}</h1>
        <${Select} label="Sort" options=${SORTS} value=${sort} onChange=${(by) => refine(to("person", name, { sort: by }))} />
      </header>
      ${data ? jobs.map((job) => html`<${Job} name=${JOBS[job]} films=${data[job]} sort=${sort} />`) : html`<${NotLoaded} ...${credits} />`}
      ${data?.is_whole === false && html`<p class="muted">Only the best-known films are shown.</p>`}
    </div>`;
}
