// Conversations. A turn goes on while another view is open, and a message is kept until it has its answer.

import { signal } from "../vendor/preact.js";
import { address, go, refine, to } from "../base/address.js";
import { asMe, caller, events, mine, read, segment } from "../base/api.js";
import { keep, kept, strategy } from "../base/session.js";
import { announce, dismiss, tell, withdraw } from "../base/toast.js";
import { withoutUpdateCommand } from "../base/words.js";
import { shelfChanged } from "../film/marks.js";

const CHECKS_MS = [200, 1000];
export const STILL_RUNNING = "Wait for this answer, or stop it.";
const NOT_SENT = "This was not sent, because the conversation had answers that were not shown here. They are now above.";

const opened = new Map();
let latest = null;

// Goes up when the list of conversations has changed.
export const threadsVersion = signal(0);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) threadsVersion.value += 1; // Another device may have added one.
});

function tellTheOthers() {
  shelfChanged();
  threadsVersion.value += 1;
}

export const threadPath = (id) => asMe(`threads/${segment(id)}`);

// What the stream's event adds to a running turn. Tokens add nothing: they are sent only once the answer is whole.
function progress(turn, name, data) {
  if (name === "start") return { sent: { ...turn.sent, thread: data.thread_id } };
  if (name === "plan") return { plan: data.steps };
  if (name === "action") return { steps: [...turn.steps, { ...data, status: "running" }] };
  if (name !== "observation") return {};
  return { steps: turn.steps.map((step) => (step.id === data.id ? { ...step, status: data.result.status } : step)) };
}

// A new conversation's first answer may have been lost, and its `start` event with it.
const wasBegunBy = (sent) => (thread) =>
  sent.thread ? thread.thread_id === sent.thread : sent.message.startsWith(thread.title) && Date.parse(thread.updated) >= sent.time;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Conversation {
  constructor(id) {
    this.id = id;
    this.key = Math.random();
    this.turns = signal(id ? null : []);
    this.failure = signal(null);
    this.draft = signal(kept(`draft:${id}`));
    // The turn that has no answer yet: {sent}, and while it runs `stop`, or once it has ended `problem` or `note`.
    this.open = signal(null);
    const sent = kept(`sent:${id}`);
    if (sent) this.end(JSON.parse(sent), { note: "No answer reached this page." });
  }

  get isRunning() {
    return Boolean(this.open.value?.stop);
  }

  get isGone() {
    return ["unknown_thread", "deleted"].includes((this.failure.value ?? this.open.value?.problem)?.code);
  }

  transcript() {
    return read(threadPath(this.id));
  }

  async load() {
    this.failure.value = null;
    try {
      this.adopt(await this.transcript());
    } catch (error) {
      this.failure.value = error;
    }
  }

  // Takes the service's turns for ours, if it has more. They may hold the answer that the open turn waits for.
  adopt({ thread_id: id, turns }) {
    const known = this.turns.value ?? [];
    if (turns.length <= known.length) return false;
    this.turns.value = turns.map(({ message, reply }, index) => (known[index]?.message === message ? known[index] : { message, reply }));
    const sent = this.open.value?.sent;
    if (sent && turns.slice(sent.after).some(({ message }) => message === sent.message)) this.setOpen(null);
    if (!this.id) this.name(id);
    return true;
  }

  // The transcript, if the service has turns that this page lacks. The list of threads is far smaller, so it is asked first.
  async news(options) {
    const [id, sent] = [this.id, this.open.value?.sent];
    if (!id && !sent) return null;
    const thread = (await read(mine("threads"), options)).find(id ? (each) => each.thread_id === id : wasBegunBy(sent));
    if (!thread) return id ? this.transcript() : null;
    return thread.turns > (this.turns.value?.length ?? 0) ? read(threadPath(thread.thread_id)) : null;
  }

  async catchUp() {
    if (this.isRunning || this.isGone) return;
    try {
      const news = await this.news();
      if (news && !this.isRunning && this.adopt(news)) tellTheOthers();
    } catch (error) {
      // Any other fault shows in the notices, or with the next message.
      if (error.code !== "unknown_thread" || this.open.value) return;
      [this.turns.value, this.failure.value] = [null, error];
      tellTheOthers();
    }
  }

  write(text) {
    this.draft.value = text;
    keep(`draft:${this.id}`, text);
  }

  setOpen(turn) {
    this.open.value = turn;
    if (opened.get(this.id) === this) keep(`sent:${this.id}`, turn && JSON.stringify(turn.sent));
  }

  // `tap` is a button's {action, id}, and `message` is then only shown.
  ask(message, tap) {
    if (this.isRunning) return tell(STILL_RUNNING);
    if (!this.isGone) return this.run({ message, tap, after: this.turns.value.length, time: Date.now() });
    forget(this.id);
    return askInChat(message, tap);
  }

  retry() {
    const { sent } = this.open.value;
    return this.isGone ? this.ask(sent.message, sent.tap) : this.run(sent, { isRetry: true });
  }

  async run(sent, { isRetry = false } = {}) {
    dismiss(); // An earlier tap's message would cover the answer.
    const stopping = new AbortController();
    this.setOpen({ sent, steps: [], stop: () => stopping.abort() });
    try {
      const news = (this.id || isRetry) && (await this.news({ signal: stopping.signal }));
      // "The second one" must mean a film that is on this screen.
      if (!(news && this.adopt(news))) await this.stream(sent, stopping.signal);
      else if (this.open.value) this.setOpen({ sent, note: NOT_SENT });
    } catch (problem) {
      this.end(this.open.value.sent, stopping.signal.aborted ? { note: "Stopped." } : { problem });
    }
    withdraw(STILL_RUNNING);
    tellTheOthers();
  }

  async stream({ message, tap }, stopping) {
    const question = { message, tap, user_id: caller.user, thread_id: this.id || null, strategy: strategy.value || null };
    for await (const [name, data] of events(question, stopping)) {
      if (name === "done") this.finish(data);
      else this.setOpen({ ...this.open.value, ...progress(this.open.value, name, data) });
    }
  }

  // The service keeps a turn that had stored something, though it was cut off. So it is asked before we say that none came.
  async end(sent, outcome) {
    const waiting = { sent, problem: outcome.problem, isUnsure: !outcome.problem };
    this.open.value = waiting;
    for (const milliseconds of CHECKS_MS) {
      await pause(milliseconds);
      if (this.open.value === waiting) await this.catchUp();
    }
    if (this.open.value === waiting) this.open.value = { sent, ...outcome };
  }

  finish(reply) {
    const { sent, plan } = this.open.value;
    this.turns.value = [...this.turns.value, { message: sent.message, tap: sent.tap, plan, reply }];
    this.setOpen(null);
    announce(withoutUpdateCommand(reply.answer));
    if (!this.id) this.name(reply.thread_id);
  }

  // A new conversation gets its id, and its address, with its first answer.
  name(id) {
    const [draft, isTheNewOne] = [this.draft.value, opened.get("") === this];
    if (isTheNewOne) {
      this.write("");
      keep("sent:", "");
      opened.delete("");
    }
    opened.set(id, this);
    this.id = id;
    this.write(isTheNewOne ? draft : "");
    if (isTheNewOne && address.value.view === "chat" && !address.value.id) refine(to("chat", id));
  }
}

// With no id, the new one.
export function conversation(id = "") {
  if (!opened.has(id)) opened.set(id, new Conversation(id));
  latest = opened.get(id);
  return latest;
}

export const latestChat = () => to("chat", latest?.id);

// A first message that failed is left behind. One that is running goes on, and joins the list when it is answered.
export function startAfresh() {
  if (!opened.get("")?.open.value) return;
  opened.delete("");
  keep("sent:", "");
  if (address.value.view === "chat" && !address.value.id) refine(to("chat"));
}

export function leave(id) {
  if (latest?.id === id) latest = null;
  if (address.value.view === "chat" && address.value.id === id) refine(to("chat"));
}

export function forget(id) {
  leave(id);
  opened.get(id)?.open.value?.stop?.();
  opened.delete(id);
  keep(`draft:${id}`, "");
  keep(`sent:${id}`, "");
}

export function askInChat(message, tap) {
  const target = latest?.turns.value ? latest : conversation();
  target.ask(message, tap);
  go(to("chat", target.id));
}
