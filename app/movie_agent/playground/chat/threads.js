// The list of conversations. The service cannot bring one back, so a deletion waits here while it can be undone.

import { html, signal, useState } from "../vendor/preact.js";
import { address, to } from "../base/address.js";
import { mine, request } from "../base/api.js";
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

function remove(id) {
  note(id, { timer: setTimeout(() => carryOut(id), UNDO_MS) });
  leave(id);
}

function restore(id) {
  clearTimeout(deletions.value[id].timer);
  note(id, {});
}

addEventListener("pagehide", () => {
  for (const [id, { timer }] of Object.entries(deletions.value)) {
    if (timer) carryOut(id);
  }
});

// Undo is the same element as Delete, so the focus stays where it was.
function Thread({ thread_id: id, title, updated }) {
  const { timer, error } = deletions.value[id] ?? {};
  const isOpen = address.value.view === "chat" && address.value.id === id;
  const link = html`
    <a href=${to("chat", id)} aria-current=${isOpen ? "page" : null}><span>${title}</span><time datetime=${updated}>${day(updated)}</time></a>`;
  const undo = { class: "quiet undo", label: `Undo deleting “${title}”`, text: "Undo", onClick: () => restore(id) };
  const trash = { icon: "trash", label: `Delete “${title}”`, onClick: () => remove(id) };
  return html`
    <li>
      ${timer ? html`<p role="status">Deleted</p>` : link}
      <${IconButton} ...${timer ? undo : trash} />
      ${error && html`<p class="problem" role="alert">Not deleted. ${error.message}</p>`}
    </li>`;
}

export function Threads() {
  const threads = useRead(mine("threads"), threadsVersion.value);
  const [most, setMost] = useState(A_PAGE);
  const standing = threads.data?.filter((thread) => !deletions.value[thread.thread_id]?.isGone);
  if (!standing) return html`<${NotLoaded} ...${threads} />`;
  if (!standing.length) return html`<p class="small muted">None yet.</p>`;
  return html`
    <ul class="threads">${standing.slice(0, most).map((thread) => html`<${Thread} key=${thread.thread_id} ...${thread} />`)}</ul>
    ${standing.length > most && html`<button class="quiet" onClick=${() => setMost(most + A_PAGE)}>Show older</button>`}`;
}
