// Import and export.

import { html, useEffect, useState } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { mine, request } from "../base/api.js";
import { Select, useTitle } from "../base/controls.js";
import { Icon } from "../base/icons.js";
import { NotLoaded, Problem, useRead } from "../base/loading.js";
import { complain } from "../base/toast.js";
import { day, number } from "../base/words.js";
import { shelfVersion } from "../film/marks.js";
import { ShelfHeading } from "./heading.js";
import { Report } from "./report.js";
import { importFile, isUploading, upload } from "./upload.js";

const KINDS = [["", "what the file says"], ["watched", "films I have watched"], ["watchlist", "my watchlist"], ["list", "a list"]];

async function save(path, name) {
  try {
    const href = URL.createObjectURL(await (await request(mine(path))).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  } catch (error) {
    complain("Nothing was exported.", error);
  }
}

function Chooser() {
  const [kind, setKind] = useState("");
  const [list, setList] = useState("");
  function take({ target }) {
    if (target.files[0]) importFile(target.files[0], { kind, list: kind === "list" ? list : "" });
    target.value = "";
  }
  return html`
    <div class="drop">
      <${Icon} name="upload" />
      <p>Any table of films, or an export from Letterboxd, IMDb, Trakt, Netflix, Simkl, TMDB or movie-agent. An import only adds, and can be undone.</p>
      <label class="button primary">Choose a file<input class="unseen" type="file" accept=".csv,.zip,.json,.tsv,.txt" onChange=${take} /></label>
      <div class="row small muted">
        Take it as <${Select} label="Take it as" options=${KINDS} value=${kind} onChange=${setKind} />
        ${kind === "list" && html`
          <input aria-label="The list's name" placeholder="Its name" maxlength="100" value=${list} onInput=${(event) => setList(event.target.value)} />`}
      </div>
    </div>`;
}

function Progress() {
  const { file, stated, error } = upload.value ?? {};
  // An error is shown once, and is gone when the user comes back.
  useEffect(() => () => upload.value?.error && (upload.value = null), []);
  if (isUploading()) return html`<p class="loading" role="status">Importing ${file.name}…</p>`;
  if (!error?.options) return error && html`<${Problem} error=${error} />`;
  const answer = (given) => importFile(file, { ...stated, ...given });
  function nameList(event) {
    event.preventDefault();
    answer({ kind: "list", list: event.target.elements.list.value });
  }
  return html`
    <p class="note" role="alert">${error.message} Nothing is stored yet.</p>
    <div class="chips" role="group" aria-label="Answers">
      ${error.options.map(({ value, label }) => html`<button onClick=${() => answer({ [error.parameter]: value })}>${label}</button>`)}
    </div>
    ${error.parameter === "kind" && html`
      <form class="row" onSubmit=${nameList}>
        <input name="list" aria-label="Or a list called" placeholder="Or a list called…" maxlength="100" required />
        <button>Import as this list</button>
      </form>`}`;
}

function outcome({ undone, stored, to_choose }) {
  if (undone) return "undone";
  return to_choose ? `${number(stored)} stored, ${number(to_choose)} to choose` : `${number(stored)} stored`;
}

function Earlier() {
  const imports = useRead(mine("imports"), shelfVersion.value);
  if (!imports.data) return html`<${NotLoaded} ...${imports} />`;
  return imports.data.length > 0 && html`
    <h2>Your imports</h2>
    <ul class="rows">
      ${imports.data.map((each) => html`
        <li><a href=${to("import", each.id)}>${each.filename}</a><span class="muted">${day(each.created)} · ${outcome(each)}</span></li>`)}
    </ul>`;
}

const Transfer = () => html`
  <${Chooser} />
  <${Progress} />
  <${Earlier} />
  <h2>Export</h2>
  <ul class="rows">
    <li><span>Everything, with lists and tastes</span><button onClick=${() => save("export", "shelf.json")}>Export JSON</button></li>
    <li><span>What you have seen, for Letterboxd</span><button onClick=${() => save("ratings/export", "ratings.csv")}>Export CSV</button></li>
  </ul>`;

export function ImportPage({ id, query }) {
  useTitle("Import and export");
  return html`<div class="page"><${ShelfHeading} /><${id ? Report : Transfer} id=${id} query=${query} /></div>`;
}
