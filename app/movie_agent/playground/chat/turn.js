// One exchange: answered, running, or left without an answer.

import { html, useEffect, useState } from "../vendor/preact.js";
import { once } from "../base/controls.js";
import { Problem } from "../base/loading.js";
import { modelNote } from "../base/session.js";
import { chipText } from "../base/words.js";
import { Answer } from "./answer.js";
import { How } from "./how.js";

const SLOW_SECONDS = 5, LONG_CHARACTERS = 500, LONG_LINES = 8;
const FINDERS = ["Recommender", "Search", "PlotSearch"];

// "How I got this" has the calls themselves.
const DOINGS = {
  "Looking for films": FINDERS,
  "Looking it up": ["Information", "Connection", "Compare"],
  "Reading your shelf": ["Ratings", "Shelf", "Diary", "Stats"],
  "Changing your shelf": ["Memory", "Forget", "Mark", "Taste", "Undo"],
};
const doing = ({ tool }) => Object.keys(DOINGS).find((words) => DOINGS[words].includes(tool)) ?? "Working on it";

const Step = ({ status, text }) => html`<li data-status=${status}>${text}<span class="unseen">: ${status.replace("_", " ")}</span></li>`;

const Plan = ({ plan }) => plan && html`
  <ol class="plan" aria-label="Plan">${plan.map((step) => html`<${Step} status=${step.status} text=${step.question} />`)}</ol>`;

export const offersFilms = (reply) => reply.steps.some(({ tool }) => FINDERS.includes(tool));

function picksFor(reply) {
  if (offersFilms(reply)) return ["choose", "skip"];
  return reply.steps.some(({ tool }) => tool === "Shelf" || tool === "Compare") ? ["choose"] : null;
}

// A chip's message quotes its part, which may hold quotation marks of its own.
const shown = (message) => message.replace(/^Drop “(.*)”$/, (_, part) => `Drop “${chipText(part).replace(/[“”]/g, "")}”`);

// A long one is folded, or its answer would begin below the screen.
function Question({ message }) {
  const [isUnfolded, unfold] = useState(false);
  const isLong = message.length > LONG_CHARACTERS || message.split("\n").length > LONG_LINES;
  return html`
    <h2 class="question"><span data-folded=${isLong && !isUnfolded}>${shown(message)}</span></h2>
    ${isLong && html`<button class="quiet unfold" onClick=${() => unfold(!isUnfolded)}>${isUnfolded ? "Show less" : "Show all"}</button>`}`;
}

// Only the last turn has its options: the service remembers no earlier question.
export function Turn({ turn, isLast, chat }) {
  const { message, plan, reply } = turn;
  return html`
    <article class="turn" tabindex="-1">
      <${Question} message=${message} />
      <${Plan} plan=${plan} />
      <${Answer} reply=${reply} picks=${picksFor(reply)} />
      ${isLast && reply.options && html`
        <div class="chips options">
          ${reply.options.map(({ label }) => html`<button onClick=${once(() => chat.ask(label))}>${label}</button>`)}
        </div>`}
      <${How} turn=${turn} chat=${chat} />
    </article>`;
}

function Waiting({ stop }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((earlier) => earlier + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const slow = `Still waiting, after ${seconds} s. ${modelNote() ? "" : "The language model can be slow."}`;
  return html`
    <div class="row waiting">
      <span class="dots" aria-hidden="true"><i /><i /><i /></span>
      <p class="muted">${seconds < SLOW_SECONDS ? "Thinking…" : slow}</p>
      <button onClick=${once(stop)}>Stop</button>
    </div>`;
}

export function OpenTurn({ turn, chat }) {
  function edit() {
    chat.write([turn.sent.message, chat.draft.value].filter(Boolean).join("\n"));
    chat.setOpen(null);
    document.getElementById("message").focus();
  }
  const running = () => html`
    <${Plan} plan=${turn.plan} />
    <ol class="steps" aria-label="Steps">${turn.steps.map((step) => html`<${Step} status=${step.status} text=${doing(step)} />`)}</ol>
    <${Waiting} stop=${turn.stop} />`;
  const ended = () => html`
    ${turn.problem ? html`<${Problem} error=${turn.problem} />` : html`<p class="muted">${turn.note}</p>`}
    <div class="row"><button onClick=${once(() => chat.retry())}>Retry</button><button onClick=${edit}>Edit</button></div>`;
  return html`
    <article class="turn" tabindex="-1" aria-busy=${Boolean(turn.stop)}>
      <${Question} message=${turn.sent.message} />
      ${turn.stop ? running() : turn.isUnsure ? html`<p class="loading">Checking what was done…</p>` : ended()}
    </article>`;
}
