// Says what a tap did, or why it failed. There is one message at a time, and it is always in view.

import { html, signal, useEffect, useState } from "../vendor/preact.js";
import { isTyping } from "./focus.js";
import { IconButton } from "./icons.js";

const SHOWN_MS = 10000;
const toast = signal(null);
const announcement = signal("");

export const tell = (text, undo) => (toast.value = { text, undo });
export const complain = (text, error) => (toast.value = { text: `${text} ${error.message}`, isProblem: true });
export const announce = (text) => (announcement.value = text);
export const dismiss = () => (toast.value = null);
export const withdraw = (text) => toast.value?.text === text && dismiss();

function undoLast() {
  const { undo } = toast.value;
  dismiss();
  undo();
}

addEventListener("keydown", (event) => {
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isTyping(event)) return;
  event.preventDefault(); // The browser would undo typing, even in a field that has lost the focus.
  if (toast.value?.undo) undoLast();
});

function Message({ message }) {
  const [isHeld, hold] = useState(false);
  useEffect(() => {
    const timer = isHeld ? null : setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message, isHeld]);
  return html`
    <div class="toast" data-problem=${message.isProblem} onPointerMove=${() => hold(true)}
      onPointerLeave=${() => hold(false)} onfocusin=${() => hold(true)} onfocusout=${() => hold(false)}>
      <p>${message.text}</p>
      ${message.undo && html`<button aria-keyshortcuts="Control+Z" onClick=${undoLast}>Undo</button>`}
      <${IconButton} icon="close" label="Dismiss" onClick=${dismiss} />
    </div>`;
}

export const Toast = () => html`
  <div class="toasts" role="status">${toast.value && html`<${Message} message=${toast.value} />`}</div>
  <p class="unseen" aria-live="polite">${announcement.value}</p>`;
