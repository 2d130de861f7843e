// Settings, and what the service holds.

import { html, useState } from "./vendor/preact.js";
import { to } from "./base/address.js";
import { caller, key, request, segment } from "./base/api.js";
import { once, Select, takeFocus, useTitle, withCode } from "./base/controls.js";
import { changeKey, clearBrowser, me, modelNote, service, shortcuts, strategy, theme } from "./base/session.js";
import { complain, tell } from "./base/toast.js";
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

// It cannot be undone, so it asks.
function Erasing() {
  const [isAsking, ask] = useState(false);
  const erase = () =>
    request(`users/${segment(caller.user)}`, { method: "DELETE" }).then(clearBrowser, (error) => complain("Erasing did not finish.", error));
  if (!isAsking) return html`<button onClick=${once(() => ask(true))}>Erase all my data</button>`;
  return html`
    <div class="note" tabindex="-1" ref=${takeFocus}>
      <p>
        This erases your conversations${!me.value.subject && ", ratings, lists, diary, tastes and children's profiles"}, and cannot be undone.
        ${!me.value.subject && html` You can <a href=${to("import")}>export your shelf</a> first.`}
      </p>
      <div class="row">
        <button onClick=${once(() => ask(false))}>Keep my data</button>
        <button class="primary" onClick=${once(erase)}>Erase it all</button>
      </div>
    </div>`;
}

// A service that needs a key has asked for it before this page is shown.
const You = () => html`
  <h2>You <span class="count">${me.value.user_id}</span></h2>
  ${key && html`<p class="muted">Your key says who you are. Changing it leaves nothing of yours on this page.</p><${KeyForm} />`}
  <div class="row">
    ${key && html`<button onClick=${() => changeKey("")}>Forget my key</button>`}
    <${Erasing} />
  </div>`;

function ForDevelopers({ model, strategy: usual }) {
  const strategies = [["", usual ? `Default (${usual})` : "Default"], ...me.value.strategies.map((name) => [name, name])];
  return html`
    <h2>For developers</h2>
    <ul class="rows">
      <li>Language model <span class="muted">${withCode(modelNote() ?? model ?? "")}</span></li>
      <li>Strategy <${Select} label="Strategy" options=${strategies} value=${strategy.value} onChange=${(name) => (strategy.value = name)} /></li>
      <li><a href=${to("tools")}>Run a tool by hand</a></li>
    </ul>`;
}

export function SettingsPage() {
  const catalogue = service.value?.catalogue;
  useTitle("Settings");
  return html`
    <div class="page narrow">
      <h1>Settings</h1>
      <ul class="rows">
        <li>Theme <${Select} label="Theme" options=${THEMES} value=${theme.value} onChange=${(name) => (theme.value = name)} /></li>
        <li class="shortcuts">
          Shortcuts <${Select} label="Shortcuts" options=${SWITCH} value=${shortcuts.value} onChange=${(state) => (shortcuts.value = state)} />
          ${!me.value.subject && html`<${KeyList} />`}
        </li>
        ${!me.value.subject && html`<${PosterSetting} />`}
      </ul>
      <${You} />
      ${catalogue && html`<${Catalogue} ...${catalogue} />`}
      <${ForDevelopers} ...${service.value} />
    </div>`;
}
