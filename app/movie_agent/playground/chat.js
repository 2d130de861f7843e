// The conversation: sending, stopping, and the list of threads.

import { events, mine, read, request, session } from "./api.js";
import { refreshRatings } from "./cards.js";
import { announce, byId, h } from "./dom.js";
import { TurnView } from "./turn.js";

const STARTERS = [
  "Who directed Alien?",
  "90s comedies with Robin Williams",
  "I loved Amélie. What should I see next?",
  "How is Kevin Bacon connected to Meryl Streep?",
  "Something like Heat, but not a thriller",
  "What can you do?",
];

let thread = null;
let running = null;

const threadPath = (id) => `threads/${encodeURIComponent(id)}?user_id=${encodeURIComponent(session.user)}`;
const unheeded = () => {}; // The banner says when the service is away.

function begin(message) {
  const view = new TurnView(message);
  byId("welcome").hidden = true;
  byId("turns").append(view.element);
  return view;
}

function setRunning(controller) {
  running = controller;
  byId("send").hidden = Boolean(controller);
  byId("stop").hidden = !controller;
}

function setThread(id) {
  thread = id;
  localStorage.thread = id ?? "";
}

async function ask(message) {
  if (running) return;
  const view = begin(message);
  const reveal = () => view.element.scrollIntoView({ block: "start" });
  const question = { message, user_id: session.user, thread_id: thread, strategy: byId("strategy").value || null };
  setRunning(new AbortController());
  reveal();
  try {
    for await (const [name, data] of events(question, running.signal)) {
      view.show(name, data);
      if (name !== "done") continue;
      setThread(data.thread_id);
      const load = async () => {
        const { turns, prefixes } = await read(threadPath(data.thread_id));
        return [turns.findLast((turn) => turn.message === message && turn.reply.answer === data.answer), prefixes];
      };
      view.finish(data, load, ask);
      announce(data.answer);
    }
  } catch (error) {
    if (error.code === "unknown_thread") setThread(null);
    view.fail(error, (failed) => running || (failed.remove(), ask(message)));
  }
  setRunning(null);
  reveal();
  await Promise.all([listThreads(), refreshRatings()]).catch(unheeded);
}

export async function openThread(id) {
  running?.abort();
  const { turns, prefixes } = id ? await read(threadPath(id)).catch(() => ({})) : {};
  setThread(turns ? id : null);
  byId("turns").replaceChildren();
  byId("welcome").hidden = false;
  for (const turn of turns ?? []) {
    const view = begin(turn.message);
    for (const seen of turn.observations) ["action", "observation"].forEach((name) => view.show(name, seen));
    view.finish(turn.reply, async () => [turn, prefixes], ask);
  }
  byId("turns").lastChild?.scrollIntoView();
  await listThreads().catch(unheeded);
}

async function listThreads() {
  async function remove(id) {
    await request(threadPath(id), { method: "DELETE" });
    await (id === thread ? openThread(null) : listThreads());
  }
  const threads = (await read(mine("threads"))).slice(0, 100);
  byId("threads").replaceChildren(...threads.map(({ thread_id: id, title }) => h("li", {},
    h("button", { class: "quiet", "data-view": "chat", "aria-current": id === thread && "true", onclick: () => openThread(id) }, title),
    h("button", { class: "quiet", "aria-label": `Delete “${title}”`, onclick: () => remove(id) }, "×"))));
}

export function startChat() {
  const input = byId("message");
  byId("starters").append(...STARTERS.map((text) => h("button", { onclick: () => ask(text) }, text)));
  byId("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    if (running || !input.value.trim()) return;
    ask(input.value.trim());
    input.value = "";
    input.focus();
  });
  input.addEventListener("keydown", (event) => {
    // While an input method is composing, Enter picks a character. Safari shows that only as key code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    byId("composer").requestSubmit();
  });
  byId("stop").addEventListener("click", () => (running?.abort(), input.focus()));
  byId("new").addEventListener("click", () => openThread(null).then(() => input.focus()));
}
