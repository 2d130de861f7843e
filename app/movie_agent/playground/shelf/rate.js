// A few telling films to rate, for a user whose taste is not yet known.

import { html } from "../vendor/preact.js";
import { go, refine, to } from "../base/address.js";
import { mine, withQuery } from "../base/api.js";
import { useTitle } from "../base/controls.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { counted } from "../base/words.js";
import { conversation } from "../chat/conversation.js";
import { Cards } from "../film/card.js";
import { useCounts } from "../film/marks.js";

const MOST_PASSED = 100;

function suggest() {
  conversation().ask("Pick a film for tonight");
  go(to("chat"));
}

export function RatePage({ query: { passed = "" } }) {
  const without = passed.split(",").filter(Boolean);
  const starters = useRead(withQuery(mine("starters"), { without }));
  const rated = useCounts()?.rated;
  useTitle("Rate a few films");

  function showOthers() {
    const ids = [...without, ...starters.data.map((film) => film.id)].slice(-MOST_PASSED);
    refine(to("rate", null, { passed: ids.join(",") }));
    scrollTo(0, 0);
  }

  return html`
    <div class="page">
      <h1>Rate a few films</h1>
      <p class="muted">Give stars to those you have seen, and skip the rest. What you disliked tells as much as what you loved.</p>
      <h2 class="unseen">Films to rate</h2>
      ${starters.data ? html`<${Cards} films=${starters.data} />` : html`<${NotLoaded} ...${starters} />`}
      ${starters.data?.length === 0 && html`<p class="empty">There are no more to show.</p>`}
    </div>
    <div class="dock">
      <div class="row onward">
        <p class="muted" role="status">${rated > 0 && counted(rated, "rating")}</p>
        ${starters.data?.length > 0 && html`<button onClick=${showOthers}>Show others</button>`}
        <button class="primary" onClick=${suggest}>Suggest a film</button>
      </div>
    </div>`;
}
