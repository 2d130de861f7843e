// The chat view: the turns, what to ask next, the open request, and the composer.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { earlierPlace } from "../base/address.js";
import { once, reveal, useTitle } from "../base/controls.js";
import { Icon } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { me, recoveries } from "../base/session.js";
import { tell } from "../base/toast.js";
import { chipText, counted } from "../base/words.js";
import { conversation, STILL_RUNNING } from "./conversation.js";
import { HowWasIt } from "./how-was-it.js";
import { GraphWelcome } from "./table.js";
import { offersFilms, OpenTurn, Turn } from "./turn.js";
import { Welcome } from "./welcome.js";

const LONGEST_MESSAGE = 6000, CATCH_UP_MS = 10000;

function NextSteps({ reply, chat }) {
  const { data: tools = [] } = useRead("tools");
  const writers = tools.filter((tool) => tool.writes && tool.name !== "Undo").map((tool) => tool.name);
  const steps = [];
  const used = (name) => reply.steps.some(({ tool }) => tool === name);
  if (offersFilms(reply) && reply.movies.length > 1) {
    if (!used("Search") || reply.total > reply.movies.length) steps.push("Show me more");
    if (!used("PlotSearch")) steps.push("More like these", "Something lighter", "Something newer");
  }
  steps.push(...reply.next_steps);
  if (reply.status === "answered" && writers.some(used)) steps.push("Undo that");
  if (reply.status === "needs_clarification" || !steps.length) return null;
  return html`
    <div class="chips next" role="group" aria-label="Next steps">
      ${steps.map((text) => html`<button onClick=${once(() => chat.ask(text))}>${text}</button>`)}
    </div>`;
}

// The open request's parts, in the order in which they were asked for.
function partsByAge(turns) {
  const lastWithout = ({ text }) => turns.findLastIndex(({ reply }) => !reply.request?.some((part) => part.text === text));
  return turns.at(-1).reply.request.toSorted((one, other) => lastWithout(one) - lastWithout(other));
}

// The newest is last, and is kept in view. Where some do not fit, a button with their number shows them all.
function Request({ turns, chat }) {
  const conditions = partsByAge(turns);
  const row = useRef();
  const [fits, setFits] = useState(true);
  const [showsAll, showAll] = useState(false);
  // Unfolded, they take a third of a phone's screen from the next answer. They stay so only while parts are being dropped.
  useLayoutEffect(() => {
    const wasDropped = turns.at(-2)?.reply.request?.some(({ message }) => message === turns.at(-1).message);
    if (!wasDropped) showAll(false);
  }, [turns]);
  useLayoutEffect(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = row.current;
    row.current.scrollTo(scrollWidth, scrollHeight);
    setFits(scrollWidth <= clientWidth && scrollHeight <= clientHeight);
  }, [turns, fits, showsAll]);
  return html`
    <div class="looking" data-all=${showsAll} data-fits=${fits}>
      ${(showsAll || !fits) && html`
        <button class="round" aria-expanded=${showsAll} aria-label=${`Show all ${conditions.length}`} onClick=${() => showAll(!showsAll)}>
          ${conditions.length}<${Icon} name="back" />
        </button>`}
      <div class="chips request" ref=${row} role="group" aria-label="Looking for">
        <span class="muted" aria-hidden="true">Looking for</span>
        ${conditions.map(({ text, message }) => html`
          <button key=${text} aria-label=${`Remove: ${chipText(text)}`} title=${chipText(text)} onClick=${once(() => chat.ask(message))}>
            <span>${chipText(text)}</span><${Icon} name="close" />
          </button>`)}
      </div>
    </div>`;
}

// Stop is in the running turn, and not here, where a second click on Send would press it.
function Composer({ chat }) {
  const message = chat.draft.value.trim();
  const excess = [...message].length - LONGEST_MESSAGE;
  const canSend = Boolean(message && excess <= 0 && (chat.turns.value || chat.isGone) && !chat.isRunning);

  function send(event) {
    event.preventDefault();
    if (message && chat.isRunning) tell(STILL_RUNNING);
    if (!canSend) return;
    chat.write("");
    chat.ask(message);
    // On a phone the keyboard would cover the answer.
    if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  }

  function onKeyDown(event) {
    // While an input method is composing, Enter picks a character. Safari shows that only as key code 229.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) send(event);
  }

  return html`
    ${excess > 0 && html`<p class="small excess" role="alert">That is ${counted(excess, "character")} too long to send.</p>`}
    <form class="composer" onSubmit=${send}>
      <textarea id="message" aria-label="Message" rows="1" placeholder=${me.value.subject ? "Ask a question…" : "Ask for a film…"} enterkeyhint="send"
        value=${chat.draft.value} onInput=${(event) => chat.write(event.target.value)} onKeyDown=${onKeyDown} />
      <button class="round primary" aria-label="Send" aria-disabled=${!canSend}><${Icon} name="send" /></button>
    </form>`;
}

// After "Not this one" the same list comes again, and reading goes on at the card that has taken that film's place.
function cardToResumeAt(turns, newest) {
  const [before, tap] = [turns.at(-2), turns.at(-1)?.tap];
  if (tap?.action !== "skip") return null;
  return newest.querySelectorAll(".card")[before?.reply.movies.findIndex((film) => film.id === tap.id)];
}

function Chat({ chat }) {
  const [turns, open] = [chat.turns.value, chat.open.value];
  const last = turns?.at(-1);
  const list = useRef();
  const isReturning = useRef(Boolean(earlierPlace()) && !chat.isRunning);
  useTitle(null); // The browser's history would keep a message, whoever comes next.

  useEffect(() => {
    // Another device may go on with it at any time.
    const catchUp = () => document.hidden || chat.catchUp();
    const [timer, leaving] = [setInterval(catchUp, CATCH_UP_MS), new AbortController()];
    for (const event of ["focus", "visibilitychange"]) addEventListener(event, catchUp, { signal: leaving.signal });
    if (turns) catchUp();
    else chat.load();
    return () => {
      clearInterval(timer);
      leaving.abort();
    };
  }, [recoveries.value]);

  useLayoutEffect(() => {
    const newest = list.current.querySelector(".turn:last-of-type");
    const card = newest && !open && !isReturning.current ? cardToResumeAt(turns, newest) : null;
    if (!isReturning.current) newest?.scrollIntoView({ block: "start" });
    reveal(card);
    isReturning.current = false;
    // The button that was pressed may be gone. The keyboard goes on from here, and not from the top of the page.
    if (card) card.querySelector("h3 a").focus({ preventScroll: true });
    else if (document.activeElement === document.body) newest?.focus({ preventScroll: true });
  }, [turns, chat.isRunning]);

  return html`
    <div class="chat">
      <h1 class="unseen">Chat</h1>
      <div class="turns" ref=${list}>
        ${!turns && html`<${NotLoaded} error=${chat.failure.value} retry=${() => chat.load()} />`}
        ${turns?.length === 0 && !open && html`<${me.value.subject ? GraphWelcome : Welcome} chat=${chat} />`}
        ${turns?.map((turn) => html`<${Turn} turn=${turn} chat=${chat} isLast=${turn === last && !chat.isRunning} />`)}
        ${turns && open && html`<${OpenTurn} turn=${open} chat=${chat} />`}
        ${last && !open && html`<${NextSteps} reply=${last.reply} chat=${chat} />`}
        ${last && !open && !me.value.subject && html`<${HowWasIt} thread=${chat.id} />`}
      </div>
      <div class="dock">
        ${last?.reply.request?.length > 0 && !last.reply.chosen && html`<${Request} turns=${turns} chat=${chat} />`}
        <${Composer} chat=${chat} />
      </div>
    </div>`;
}

export function ChatPage({ id }) {
  const chat = conversation(id);
  return html`<${Chat} key=${chat.key} chat=${chat} />`;
}
