// What a new conversation opens with.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { mine } from "../base/api.js";
import { once } from "../base/controls.js";
import { Icon } from "../base/icons.js";
import { Detail, Problem, useRead } from "../base/loading.js";
import { modelNote, service } from "../base/session.js";
import { counted } from "../base/words.js";
import { shelfVersion } from "../film/marks.js";
import { PosterQuestion } from "../film/outside.js";
import { Tiles } from "../film/tiles.js";
import { HowWasIt } from "./how-was-it.js";

const A_HANDFUL = 5;
const OPENERS = [
  "Pick a film for tonight",
  "Something funny",
  "A thriller like Heat",
  "What can you do?",
  "90s comedies with Robin Williams",
  "Who directed Alien?",
];

const Way = ({ href, icon, title, text }) => html`
  <a class="way" href=${href}><${Icon} name=${icon} /><b>${title}</b><span>${text}</span></a>`;

export const WaysToBegin = () => html`
  <div class="ways">
    <${Way} href=${to("rate")} icon="star" title="Rate a few films" text="A handful shows me your taste." />
    <${Way} href=${to("import")} icon="upload" title="Import your history" text="Letterboxd, IMDb, Trakt or Netflix." />
  </div>`;

export function Welcome({ chat }) {
  const { data, error, retry } = useRead(mine("shelf?list=watchlist&show=unseen&sort=listed&limit=6"), shelfVersion.value);
  const isNewcomer = data?.counts.all < A_HANDFUL;
  const catalogue = service.value?.catalogue;
  return html`
    <div class="welcome">
      <${HowWasIt} />
      <p class="greeting">What shall we watch?</p>
      <p class="muted">Tell me as you would a friend: who is watching, the mood, films you loved.</p>
      <div class="chips">${OPENERS.map((text) => html`<button onClick=${once(() => chat.ask(text))}>${text}</button>`)}</div>
      ${error && html`<${Problem} error=${{ ...error, message: `Your watchlist could not be loaded. ${error.message}` }} retry=${retry} />`}
      ${isNewcomer && html`<h2>Or make it yours</h2><${WaysToBegin} />`}
      ${data?.total > 0 && html`
        <h2>On your watchlist <a class="count" href=${to("shelf", null, { list: "watchlist" })}>See all</a></h2>
        <${Tiles} name="On your watchlist" items=${data.entries.map((known) => ({ film: known.movie, known }))} />`}
      <${PosterQuestion} />
      ${catalogue && html`<p class="small muted">I know ${counted(catalogue.films, "film")}${catalogue.ends && `, to ${catalogue.ends}`}.</p>`}
      ${modelNote() && html`<${Detail} title="Answering without a language model" text=${modelNote()} />`}
    </div>`;
}
