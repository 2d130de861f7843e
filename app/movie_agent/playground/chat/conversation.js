// Conversations. A turn goes on while another view is open, and a message is kept until it has its answer.

import { signal } from "../vendor/preact.js";
import { address, go, refine, to } from "../base/address.js";
import { asMe, caller, events, read, segment } from "../base/api.js";
import { keep, kept, strategy } from "../base/session.js";
import { announce, dismiss, tell } from "../base/toast.js";
import { shelfChanged } from "../film/marks.js";

const opened = new Map();
let latest = null;

// Goes up when the list of conversations has changed.
export const threadsVersion = signal(0);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) threadsVersion.value += 1; // Another device may have added one.
});

export const threadPath = (id) => asMe(`threads/${segment(id)}`);

// What the stream's event adds to a running turn. Tokens add nothing: they are sent only once the answer is whole.
function progress(turn, name, data) {
  if (name === "plan") return { plan: data.steps };
  if (name === "action") return { steps: [...turn.steps, { ...data, status: "running" }] };
  if (name !== "observation") return {};
  return { steps: turn.steps.map((step) => (step.id === data.id ? { ...step, status: data.result.status } : step)) };
}

class Conversation {
  constructor(id) {
    this.id = id;
    this.key = Math.random();
    this.turns = signal(id ? null : []);
    this.failure = signal(null);
    this.draft = signal(kept(`draft:${id}`));
    // The turn that has no answer yet: running, or ended with `problem` or `note`.
    const message = kept(`unanswered:${id}`);
    this.open = signal(message ? { message, note: "No answer reached this page." } : null);
  }

  get isRunning() {
    return Boolean(this.open.value?.stop);
  }

  transcript() {
    return read(threadPath(this.id));
  }

  async load() {
    this.failure.value = null;
    try {
      this.turns.value = (await this.transcript()).turns.map(({ message, reply }) => ({ message, reply }));
    } catch (error) {
      this.failure.value = error;
    }
  }

  write(text) {
    this.draft.value = text;
    keep(`draft:${this.id}`, text);
  }

  setOpen(turn) {
    this.open.value = turn;
    keep(`unanswered:${this.id}`, turn?.message);
  }

  async ask(message) {
    if (this.isRunning) return tell("Wait for this answer, or stop it.");
    dismiss(); // An earlier tap's message would cover the answer.
    const stopping = new AbortController();
    const question = { message, user_id: caller.user, thread_id: this.id || null, strategy: strategy.value || null };
    this.setOpen({ message, steps: [], stop: () => stopping.abort() });
    try {
      for await (const [name, data] of events(question, stopping.signal)) {
        if (name === "done") this.finish(data);
        else this.open.value = { ...this.open.value, ...progress(this.open.value, name, data) };
      }
    } catch (problem) {
      this.open.value = stopping.signal.aborted ? { message, note: "Stopped." } : { message, problem };
    }
    shelfChanged();
    threadsVersion.value += 1;
  }

  finish(reply) {
    const { message, plan } = this.open.value;
    this.turns.value = [...this.turns.value, { message, plan, reply }];
    this.setOpen(null);
    announce(reply.answer);
    if (!this.id) this.name(reply.thread_id);
  }

  // A new conversation gets its id, and its address, with its first answer.
  name(id) {
    const draft = this.draft.value;
    this.write("");
    opened.delete("");
    opened.set(id, this);
    this.id = id;
    this.write(draft);
    if (address.value.view === "chat" && !address.value.id) refine(to("chat", id));
  }

  retry() {
    const { message, problem } = this.open.value;
    if (!["unknown_thread", "deleted"].includes(problem?.code)) return this.ask(message);
    forget(this.id);
    return askInChat(message);
  }
}

// With no id, the new one.
export function conversation(id = "") {
  if (!opened.has(id)) opened.set(id, new Conversation(id));
  latest = opened.get(id);
  return latest;
}

export const latestChat = () => to("chat", latest?.id);

export function leave(id) {
  if (latest?.id === id) latest = null;
  if (address.value.view === "chat" && address.value.id === id) refine(to("chat"));
}

export function forget(id) {
  leave(id);
  opened.get(id)?.open.value?.stop?.();
  opened.delete(id);
  keep(`draft:${id}`, "");
  keep(`unanswered:${id}`, "");
}

export function askInChat(message) {
  const target = latest?.turns.value ? latest : conversation();
  target.ask(message);
  go(to("chat", target.id));
}
