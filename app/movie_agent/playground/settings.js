// Settings, and what the service holds.

import { html } from "./vendor/preact.js";
import { key } from "./base/api.js";
import { Select, useTitle, withCode } from "./base/controls.js";
import { changeKey, me, modelNote, service, strategy, theme } from "./base/session.js";
import { tell } from "./base/toast.js";
import { counted } from "./base/words.js";
import { PosterSetting } from "./film/outside.js";

const THEMES = [["", "As the system"], ["light", "Light"], ["dark", "Dark"]];

function KeyForm() {
  function submit(event) {
    event.preventDefault();
    const given = event.target.elements.key.value.trim();
    // Anything else cannot be sent in a header.
    if (/^[ -~]+$/.test(given)) changeKey(given);
    else tell("A key has only plain letters, digits and punctuation. Check it.");
  }
  return html`
    <form class="adder" onSubmit=${submit}>
      <input name="key" type="password" aria-label="API key" placeholder="API key" autocomplete="off" required />
      <button class="primary">Use this key</button>
    </form>`;
}

export const KeyPage = () => html`
  <div class="page narrow">
    <h1>Who is watching?</h1>
    <p class="muted">${key ? "The service does not know that API key." : "This service needs an API key."} Its owner can give you one.</p>
    <${KeyForm} />
  </div>`;

const Catalogue = ({ films, ends, sources, missing }) => html`
  <h2>Catalogue <span class="count">${counted(films, "film")}${ends && `, to ${ends}`}</span></h2>
  <ul class="rows sources">
    ${sources.map(({ name, gives, credit, updated }) => html`
      <li><span><b>${name}</b>: ${gives}</span><span class="muted">${credit}${updated && ` Loaded on ${updated}.`}</span></li>`)}
    ${missing.map(({ name, gives, command }) => html`
      <li><span><b>${name}</b> is not loaded</span><span class="muted"><code>${command}</code> adds ${gives}.</span></li>`)}
  </ul>`;

export function SettingsPage() {
  const { model, strategy: usual, catalogue } = service.value ?? {};
  const strategies = [["", usual ? `Default (${usual})` : "Default"], ...me.value.strategies.map((name) => [name, name])];
  useTitle("Settings");
  return html`
    <div class="page narrow">
      <h1>Settings</h1>
      <ul class="rows">
        <li>Theme <${Select} label="Theme" options=${THEMES} value=${theme.value} onChange=${(name) => (theme.value = name)} /></li>
        <li>Strategy <${Select} label="Strategy" options=${strategies} value=${strategy.value} onChange=${(name) => (strategy.value = name)} /></li>
        <${PosterSetting} />
        <li>Language model <span class="muted">${withCode(modelNote() ?? model ?? "")}</span></li>
      </ul>
      <h2>You <span class="count">${me.value.user_id}</span></h2>
      <p class="muted">Where the service has keys, the key says who you are. Changing it leaves nothing of yours on this page.</p>
      <${KeyForm} />
      ${key && html`<button onClick=${() => changeKey("")}>Forget my key</button>`}
      ${catalogue && html`<${Catalogue} ...${catalogue} />`}
    </div>`;
}
