// Keys that lead to the message box, the conversations and the cards, from anywhere.

import { html } from "./vendor/preact.js";
import { go } from "./base/address.js";
import { isTyping } from "./base/focus.js";
import { shortcuts } from "./base/session.js";
import { latestChat } from "./chat/conversation.js";

const find = (selector) => document.querySelector(selector);

function toMessage() {
  if (find("#message")) find("#message").focus();
  else go(latestChat());
}

function toConversations() {
  if (!find(".side").checkVisibility()) find(".top button").click();
  else (find(".side .threads [tabindex='0']") ?? find(".side .caption a")).focus();
}

function toCard(step) {
  const cards = [...document.querySelectorAll(".card")];
  const current = document.activeElement.closest(".card");
  const first = [...document.querySelectorAll(".turn:has(.card)")].at(-1)?.querySelector(".card") ?? cards[0];
  (current ? cards[cards.indexOf(current) + step] : first)?.querySelector("h3 a").focus();
}

function toAnswer() {
  (find(".turn:last-of-type .card h3 a") ?? find(".turn:last-of-type") ?? find("main")).focus();
}

const KEYS = { "/": toMessage, c: toConversations, j: () => toCard(1), k: () => toCard(-1) };

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing || !find(".side") || find("dialog[open]")) return;
  if (event.key === "Escape" && event.target.id === "message") toAnswer();
  if (isTyping(event) || shortcuts.value === "off" || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});

// In view only while they have the focus.
export const SkipLinks = () => html`
  <div class="skips">
    <button onClick=${toMessage}>Skip to the message box</button>
    <button onClick=${toConversations}>Skip to the conversations</button>
  </div>`;

export const KeyList = () => html`
  <span class="keys muted">
    <span><kbd>/</kbd> message box</span><span><kbd>Esc</kbd> from there to the answer</span>
    <span><kbd>J</kbd> <kbd>K</kbd> next and previous card</span><span><kbd>C</kbd> conversations</span>
  </span>`;
