// The heading that the shelf's views share.

import { html } from "../vendor/preact.js";
import { address, to } from "../base/address.js";

const VIEWS = {
  shelf: "Films", diary: "Diary", stats: "Stats", tastes: "Tastes", household: "Household",
  import: html`<span>Import<span class="if-wide"> and export</span></span>`,
};

export const ShelfHeading = () => html`
  <header class="heading shelf-heading">
    <h1>Your shelf</h1>
    <nav class="tabs" aria-label="Shelf">
      ${Object.entries(VIEWS).map(([view, text]) => html`
        <a href=${to(view)} aria-current=${address.value.view === view ? "page" : null}>${text}</a>`)}
    </nav>
  </header>`;
