// Small controls that several views share.

import { html, useEffect } from "../vendor/preact.js";
import { number } from "./words.js";

// The second click of a double click must not take back the first, nor press a button that has taken this one's place.
export const once = (action) => (event) => event.detail < 2 && action();

// A `ref` for what appears in answer to a tap, and may lie below the screen.
export const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

// A `ref` for a question that takes the place of the button that was pressed.
export const takeFocus = (element) => element?.focus();

// The service's sentences put a command between backticks.
export const withCode = (text) => text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));

// `options` are [value, text] pairs.
export const Select = ({ label, options, value, onChange }) => html`
  <select aria-label=${label} value=${value} onChange=${(event) => onChange(event.target.value)}>
    ${options.map(([each, text]) => html`<option value=${each}>${text}</option>`)}
  </select>`;

export function Pager({ page, size, total, onTurn }) {
  const last = Math.ceil(total / size);
  if (last <= 1) return null;
  const turner = (target, text) => {
    const exists = target >= 1 && target <= last;
    return html`<button aria-disabled=${!exists} onClick=${() => exists && onTurn(target)}>${text}</button>`;
  };
  return html`
    <div class="pager">
      ${turner(page - 1, "Previous")}<span>Page ${number(page)} of ${number(last)}</span>${turner(page + 1, "Next")}
    </div>`;
}

// One field and its button. `onAdd` says whether the text was taken.
export function Adder({ label, placeholder, onAdd }) {
  async function submit(event) {
    event.preventDefault();
    const field = event.target.elements.text;
    if (field.value.trim() && (await onAdd(field.value.trim()))) field.value = "";
  }
  return html`
    <form class="adder" onSubmit=${submit}>
      <input name="text" aria-label=${label} placeholder=${placeholder} maxlength="100" autocomplete="off" />
      <button>Add</button>
    </form>`;
}

export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · movie-agent` : "movie-agent";
  }, [title]);
}
