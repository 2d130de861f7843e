// The list of conversations. The service cannot bring one back, so a deletion waits here while it can be undone.

import { html, signal, useState } from "../vendor/preact.js";
import { address, to } from "../base/address.js";
import { mine, read, request } from "../base/api.js";
import { useRoving } from "../base/focus.js";
import { IconButton } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { day } from "../base/words.js";
import { forget, leave, threadPath, threadsVersion } from "./conversation.js";

const UNDO_MS = 8000, A_PAGE = 50;

// By thread id: {timer} while it can be undone, {isGone} after, {error} if it failed.
const deletions = signal({});
const note = (id, state) => (deletions.value = { ...deletions.value, [id]: state });

async function carryOut(id) {
  clearTimeout(deletions.value[id].timer);
  note(id, { isGone: true });
  try {
    await request(threadPath(id), { method: "DELETE", keepalive: true });
    forget(id);
  } catch (error) {
    if (error.code === "unknown_thread") forget(id);
    else note(id, { error });
  }
}

async function carryOutUnlessUsed(id, turns) {
  const { timer } = deletions.value[id];
  const threads = await read(mine("threads")).catch(() => []);
  if (deletions.value[id].timer !== timer) return;
  if (threads.some((thread) => thread.thread_id === id && thread.turns > turns)) note(id, { error: new Error("It has a new message.") });
  else carryOut(id);
}

function remove(id, turns) {
  note(id, { timer: setTimeout(() => carryOutUnlessUsed(id, turns), UNDO_MS) });
  leave(id);
}

function restore(id) {
  clearTimeout(deletions.value[id].timer);
  note(id, {});
}

// To open it again, as Back may, is to keep it.
address.subscribe(({ view, id }) => view === "chat" && deletions.peek()[id]?.timer && restore(id));

addEventListener("pagehide", () => {
  for (const [id, { timer }] of Object.entries(deletions.value)) {
    if (timer) carryOut(id);
  }
});

const isOpen = (id) => address.value.view === "chat" && address.value.id === id;

// Undo is the same element as Delete, so the focus stays where it was.
function Thread({ thread_id: id, title, turns, updated, tabindex }) {
  const { timer, error } = deletions.value[id] ?? {};
  const link = html`
    <a href=${to("chat", id)} tabindex=${tabindex} aria-current=${isOpen(id) ? "page" : null}>
      <span title=${title}>${title}</span><time datetime=${updated}>${day(updated)}</time>
    </a>`;
  const undo = { class: "quiet undo", label: `Undo deleting “${title}”`, text: "Undo", onClick: () => restore(id) };
  const trash = { icon: "trash", label: `Delete “${title}”`, onClick: () => remove(id, turns) };
  return html`
    <li>
      ${timer ? html`<p role="status">Deleted</p>` : link}
      <${IconButton} tabindex=${tabindex} ...${timer ? undo : trash} />
      ${error && html`<p class="problem" role="alert">Not deleted. ${error.message}</p>`}
    </li>`;
}

function List({ threads }) {
  const roving = useRoving(threads.length, Math.max(threads.findIndex((thread) => isOpen(thread.thread_id)), 0));
  return html`
    <ul class="threads" ...${roving.props}>
      ${threads.map((thread, index) => html`<${Thread} key=${thread.thread_id} ...${thread} tabindex=${roving.tabindex(index)} />`)}
    </ul>`;
}

export function Threads() {
  const threads = useRead(mine("threads"), threadsVersion.value);
  const [most, setMost] = useState(A_PAGE);
  const standing = threads.data?.filter((thread) => !deletions.value[thread.thread_id]?.isGone);
  if (!standing) return html`<${NotLoaded} ...${threads} />`;
  if (!standing.length) return html`<p class="small muted">None yet.</p>`;
  return html`
    <${List} threads=${standing.slice(0, most)} />
    ${standing.length > most && html`<button class="quiet" onClick=${() => setMost(most + A_PAGE)}>Show older</button>`}`;
}
