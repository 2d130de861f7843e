// Reading from the service, for a view.

import { html, useEffect, useState } from "../vendor/preact.js";
import { read } from "./api.js";
import { withCode } from "./controls.js";
import { recoveries } from "./session.js";

const MOST_REMEMBERED = 40;
const GONE = ["unknown_thread", "unknown_film", "not_found"];
// A view that is opened again shows its last answer at once, so Back returns to the same place.
const remembered = new Map();

function remember(path, data) {
  remembered.delete(path);
  remembered.set(path, data);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

// Reads again when `path` or `version` changes. Until then `data` is the last answer, and `isStale` says so.
export function useRead(path, version) {
  const [state, setState] = useState({ path, data: remembered.get(path) });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isWanted = true;
    read(path).then(
      (data) => {
        remember(path, data);
        if (isWanted) setState({ path, data });
      },
      (error) => isWanted && setState({ path, error }),
    );
    return () => (isWanted = false);
  }, [path, version, attempt, recoveries.value]);
  return { ...state, isStale: state.path !== path, retry: () => setAttempt(attempt + 1) };
}

export const Detail = ({ title = "For whoever runs this service", text }) =>
  text && html`<details class="detail"><summary>${title}</summary><p>${withCode(text)}</p></details>`;

export const Problem = ({ error, retry }) => html`
  <div class="problem" role="alert">
    <p>${withCode(error.message)}</p>
    ${retry && html`<button onClick=${retry}>Try again</button>`}
    <${Detail} text=${error.detail} />
  </div>`;

// What has not loaded never looks empty.
export function NotLoaded({ error, retry }) {
  if (!error) return html`<p class="loading" role="status">Loading…</p>`;
  return html`<${Problem} error=${error} retry=${GONE.includes(error.code) ? null : retry} />`;
}
