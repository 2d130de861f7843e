// What the catalogue holds, and its updates.

import { html, useEffect, useState } from "./vendor/preact.js";
import { request } from "./base/api.js";
import { once, takeFocus, withCode } from "./base/controls.js";
import { Detail, useRead } from "./base/loading.js";
import { checkService } from "./base/session.js";
import { complain } from "./base/toast.js";
import { counted, day } from "./base/words.js";

const POLL_MS = 1000;
const UPDATABLE = ["imdb", "wikidata"];
const ADD_LIBRARY = "Connect one with `movie-agent library add`.";
const NAMES = { imdb: "IMDb", wikidata: "Wikidata", movielens: "MovieLens", cmu: "CMU" };

const withLinks = (text) =>
  text.split(/(https:\/\/\S+\/)/).map((piece, index) => (index % 2 ? html`<a href=${piece} target="_blank">${piece}</a>` : piece));

function Outcome({ status, step, share, cause }) {
  if (status === "done") return html`<p role="status">The update is done.</p>`;
  if (status === "failed") return html`<p class="problem" role="alert">The update stopped. ${withCode(cause)}</p>`;
  return html`
    <div class="running">
      <progress key=${share === undefined} aria-label="Update" value=${share} />
      <span class="muted" role="status">${step}… You can go on chatting, or close this page.</span>
    </div>`;
}

function Update({ name, isLoaded, updates: { terms, latest }, onStart }) {
  const [isAsking, ask] = useState(false);
  async function start() {
    try {
      await request("update", { json: { source: name, accept_terms: true } });
      ask(false);
    } catch (error) {
      complain("The update did not start.", error);
    }
    onStart();
  }
  const offer = html`<button onClick=${once(() => ask(true))}>${isLoaded ? "Update from" : "Add"} ${NAMES[name]}</button>`;
  const question = html`
    <div class="note" tabindex="-1" ref=${takeFocus}>
      <p>${withLinks(terms[name])}</p>
      <div class="row">
        <button class="primary" onClick=${once(start)}>Accept and start</button>
        <button class="quiet" onClick=${once(() => ask(false))}>Cancel</button>
      </div>
    </div>`;
  return html`
    ${latest?.source === name && html`<${Outcome} ...${latest} />`}
    ${latest?.status !== "running" && (isAsking ? question : offer)}`;
}

function Source({ name, gives, credit, command, updated, isLoaded, updates, onStart }) {
  const update = updates?.may_run
    ? html`<${Update} name=${name} isLoaded=${isLoaded} updates=${updates} onStart=${onStart} />`
    : html`<span class="muted">Whoever runs this service can ${isLoaded ? "renew" : "add"} it with <code>${command}</code></span>`;
  return html`
    <li>
      <span><b>${NAMES[name] ?? name}</b>${isLoaded ? ": " : " would add "}${gives}</span>
      ${isLoaded && html`<span class="muted">${credit}${updated && ` Loaded: ${day(updated)}.`}</span>`}
      ${updates?.terms[name] && update}
    </li>`;
}

export function Catalogue({ films, ends, sources, missing }) {
  const { data: updates, error, retry } = useRead("update");
  useEffect(() => {
    if (updates?.latest?.status === "done") checkService();
    const timer = error || updates?.latest?.status === "running" ? setTimeout(retry, POLL_MS) : null;
    return () => clearTimeout(timer);
  }, [updates, error]);
  const all = [...missing, ...sources.map((source) => ({ ...source, isLoaded: true }))];
  const row = (source) => html`<${Source} key=${source.name} ...${source} updates=${updates} onStart=${retry} />`;
  return html`
    <h2>Catalogue <span class="count">${counted(films, "film")}${ends && `, to ${ends}`}</span></h2>
    <ul class="rows sources">
      ${UPDATABLE.flatMap((name) => all.filter((source) => source.name === name)).map(row)}
      <li>
        <span><b>A library</b>, on a disk, Jellyfin or Plex, tells me which films you own</span>
        <${Detail} text=${ADD_LIBRARY} />
      </li>
    </ul>
    <details class="credits">
      <summary>Other sources, and their credits</summary>
      <ul class="rows">${all.filter(({ name }) => !UPDATABLE.includes(name)).map(row)}</ul>
    </details>`;
}
