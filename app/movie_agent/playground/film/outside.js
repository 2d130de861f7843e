// The owner's answer on posters from Wikimedia. None is fetched before a yes.

import { html } from "../vendor/preact.js";
import { read } from "../base/api.js";
import { Detail, useRead } from "../base/loading.js";
import { complain } from "../base/toast.js";

const COST = "Wikimedia would learn this computer's address, and which films are shown.";
const BY_SETTING = "The setting `MOVIE_AGENT_OUTSIDE_POSTERS` decides.";

// Loading the page again fetches, or drops, every poster on it.
const answer = (outside) =>
  read("posters", { method: "PUT", json: { outside } }).then(
    () => location.reload(),
    (error) => complain("Your answer was not saved.", error),
  );

export function PosterQuestion() {
  const { data } = useRead("posters");
  return data?.may_choose && data.outside === null && html`
    <p class="small muted">Show posters from Wikimedia? ${COST}</p>
    <div class="chips" role="group" aria-label="Posters from Wikimedia">
      <button onClick=${() => answer(true)}>Show posters</button>
      <button class="quiet" onClick=${() => answer(false)}>Keep the drawn covers</button>
    </div>`;
}

export function PosterSetting() {
  const { data } = useRead("posters");
  return data && html`
    <li>
      <span>Posters from Wikimedia are ${data.outside ? "on" : "off"}.</span>
      ${data.may_choose
        ? html`<button onClick=${() => answer(!data.outside)}>${data.outside ? "Turn posters off" : "Turn posters on"}</button>`
        : html`<${Detail} text=${BY_SETTING} />`}
      ${data.may_choose && !data.outside && html`<span class="muted aside">${COST}</span>`}
    </li>`;
}
