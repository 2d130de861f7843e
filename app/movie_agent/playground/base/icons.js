// Line icons on a grid of 24.

import { html } from "../vendor/preact.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  ban: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM6 6l12 12",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  cards: "M4 5h5v6H4zM13 8h7M4 14h5v6H4zM13 17h7",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  close: "M7 7l10 10M17 7L7 17",
  eye: "M2.5 12s3.5-6.5 9.5-6.5 9.5 6.5 9.5 6.5-3.5 6.5-9.5 6.5S2.5 12 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  grid: "M4 4h6v7H4zM14 4h6v7h-6zM4 14h6v7H4zM14 14h6v7h-6z",
  menu: "M4 7h16M4 12h16M4 17h10",
  order: "M8 5v14M4.5 15.5L8 19l3.5-3.5M16 19V5M12.5 8.5L16 5l3.5 3.5",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: "M4 8h9M17 8h3M15 5.5v5M4 16h3M11 16h9M9 13.5v5",
  shelf: "M5 4v16M10 4v16M14.5 5l4.5 15M3 20h18",
  sparkle: "M11 5l1.9 5.6L18.5 12.5l-5.6 1.9L11 20l-1.9-5.6L3.5 12.5l5.6-1.9zM19 3v4M17 5h4",
  star: "M12 3l2.7 5.9 6.4.7-4.8 4.4 1.3 6.3L12 17.1l-5.6 3.2 1.3-6.3-4.8-4.4 6.4-.7z",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  upload: "M12 15V4M8 8l4-4 4 4M5 14v6h14v-6",
};

export const Icon = ({ name }) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

export const IconButton = ({ icon, text, label, ...rest }) => html`
  <button type="button" class="round" aria-label=${label} title=${label} ...${rest}>${text ?? html`<${Icon} name=${icon} />`}</button>`;
