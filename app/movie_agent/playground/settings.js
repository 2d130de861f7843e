// Settings, and what the service holds.

import { html } from "./vendor/preact.js";
import { key } from "./base/api.js";
import { Select, useTitle, withCode } from "./base/controls.js";
import { changeKey, me, modelNote, service, shortcuts, strategy, theme } from "./base/session.js";
import { tell } from "./base/toast.js";
import { Catalogue } from "./catalogue.js";
import { PosterSetting } from "./film/outside.js";
import { KeyList } from "./keyboard.js";

const THEMES = [["", "As the system"], ["light", "Light"], ["dark", "Dark"]];
const SWITCH = [["", "On"], ["off", "Off"]];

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
        <li class="shortcuts">
          Shortcuts <${Select} label="Shortcuts" options=${SWITCH} value=${shortcuts.value} onChange=${(state) => (shortcuts.value = state)} />
          ${!me.value.subject && html`<${KeyList} />`}
        </li>
        ${!me.value.subject && html`<${PosterSetting} />`}
        <li>Language model <span class="muted">${withCode(modelNote() ?? model ?? "")}</span></li>
      </ul>
      <h2>You <span class="count">${me.value.user_id}</span></h2>
      <p class="muted">Where the service has keys, the key says who you are. Changing it leaves nothing of yours on this page.</p>
      <${KeyForm} />
      ${key && html`<button onClick=${() => changeKey("")}>Forget my key</button>`}
      ${catalogue && html`<${Catalogue} ...${catalogue} />`}
    </div>`;
}
