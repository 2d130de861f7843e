// What stands around every view: the side panel, which on a phone is a drawer under a top bar, and the notices.

import { html, useRef, useState } from "./vendor/preact.js";
import { address, to } from "./base/address.js";
import { Icon, IconButton } from "./base/icons.js";
import { Detail } from "./base/loading.js";
import { me, stillLoading, trouble } from "./base/session.js";
import { latestChat, startAfresh } from "./chat/conversation.js";
import { Threads } from "./chat/threads.js";

const LOGO = new URL("icon.svg", import.meta.url).href;
const OF_THE_SHELF = ["diary", "stats", "bar", "tastes", "household", "shared", "import", "rate"];
const SECTIONS = { ...Object.fromEntries(OF_THE_SHELF.map((view) => [view, "shelf"])), tools: "settings" };

function Link({ view, href = to(view), text }) {
  const section = SECTIONS[address.value.view] ?? address.value.view;
  return html`<a href=${href} aria-current=${section === view ? "page" : null}><${Icon} name=${view} />${text}</a>`;
}

// It reads the address itself, so that Chat always leads back to the conversation that was open.
const MainLinks = () => html`
  <${Link} view="chat" href=${address.value.view === "chat" ? to("chat", address.value.id) : latestChat()} text="Chat" />
  ${!me.value.subject && html`<${Link} view="shelf" text="Shelf" />`}`;

const NewChat = () => html`
  <a class="button round" href=${to("chat")} aria-label="New conversation" title="New conversation" onClick=${startAfresh}>
    <${Icon} name="plus" />
  </a>`;

const Panel = ({ children }) => html`
  <div class="brand"><img src=${LOGO} alt="" width="28" height="28" /><span>movie-agent</span>${children}</div>
  <nav class="links" aria-label="Views"><${MainLinks} /></nav>
  <div class="caption"><span>Conversations</span><${NewChat} /></div>
  <div class="history"><${Threads} /></div>
  <nav class="links" aria-label="More">
    <${Link} view="settings" text=${html`Settings <span class="who">${me.value.user_id}</span>`} />
  </nav>`;

export const Side = () => html`<aside class="side" aria-label="Conversations and settings"><${Panel} /></aside>`;

// A modal dialog keeps the focus, closes on Escape, and takes the taps that fall beside it.
export function TopBar() {
  const drawer = useRef();
  const [isOpen, setOpen] = useState(false);
  const close = () => drawer.current.close();

  function open() {
    setOpen(true);
    drawer.current.showModal();
  }

  function onClick({ target }) {
    if (target === drawer.current || target.closest("a")) close();
  }

  return html`
    <header class="top">
      <${IconButton} icon="menu" label="Conversations and settings" aria-haspopup="dialog" onClick=${open} />
      <nav aria-label="Main"><${MainLinks} /></nav>
      <${NewChat} />
    </header>
    <dialog class="drawer" ref=${drawer} aria-label="Conversations and settings" onClick=${onClick} onClose=${() => setOpen(false)}>
      ${isOpen && html`<div class="panel"><${Panel}><${IconButton} icon="close" label="Close" onClick=${close} /><//></div>`}
    </dialog>`;
}

export const Notices = () => html`
  <div class="notices" role="status">
    ${trouble.value
      ? html`<div class="trouble"><p>${trouble.value.message}</p><${Detail} text=${trouble.value.detail} /></div>`
      : stillLoading().map((text) => html`<p class="loading">${text}</p>`)}
  </div>`;
