// The heading that the shelf's three views share.

import { html } from "../vendor/preact.js";
import { address, to } from "../base/address.js";

const VIEWS = { shelf: "Films", tastes: "Tastes", import: "Import and export" };

export const ShelfHeading = () => html`
  <header class="heading shelf-heading">
    <h1>Your shelf</h1>
    <nav class="tabs" aria-label="Shelf">
      ${Object.entries(VIEWS).map(([view, text]) => html`
        <a href=${to(view)} aria-current=${address.value.view === view ? "page" : null}>${text}</a>`)}
    </nav>
  </header>`;
