// "How I got this": the record of one turn.

import { h, problem } from "./dom.js";
import { picture } from "./picture.js";

const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);
const block = (text) => h("pre", { tabindex: 0 }, text);
const fold = (title, ...contents) => h("details", {}, h("summary", {}, title), contents);
const spoken = (messages) => messages.map(({ role, content, tool_calls }) => `${role}: ${content || JSON.stringify(tool_calls)}`).join("\n");

function modelCall(call, prefixes) {
  return [
    h("p", {}, `${call.model}, ${call.cached ? "from the cache" : `${time(call.seconds)}, ${call.output_tokens} tokens`}`),
    fold("Prompt", block(spoken([...(prefixes[call.prefix]?.messages ?? []), ...call.messages]))),
    block(call.reply || JSON.stringify(call.tool_calls)),
  ];
}

function toolCall({ tool, args, seconds, queries }) {
  return [
    h("h3", {}, `${tool} · ${time(seconds)}`),
    block(JSON.stringify(args)),
    queries.map((query) => fold(
      `Cypher: ${query.name}, ${query.row_count} row${query.row_count === 1 ? "" : "s"} in ${time(query.seconds)}`,
      block(query.cypher), block(JSON.stringify(query.parameters)), block(JSON.stringify(query.rows, null, 1)))),
  ];
}

function record(turn, prefixes, ask) {
  return h("div", {},
    picture(turn, ask),
    h("h3", {}, "Recognised"),
    turn.recognised.map(({ text, kind, meaning }) => h("span", { class: "chip" }, `${text} → ${meaning || "not held"} (${kind})`)),
    h("p", { class: "muted" }, turn.recognised.length ? `Read as: ${turn.masked}` : "No names or values."),
    h("h3", {}, `Model · ${turn.strategy}`),
    turn.calls.length ? turn.calls.map((call) => modelCall(call, prefixes)) : h("p", {}, "No call was needed."),
    turn.observations.map(toolCall));
}

// `load` gives the turn and its prompts' prefixes. It is called when the section is first opened.
export function how(reply, load, ask) {
  const details = h("details", { class: "how" }, h("summary", {}, `How I got this · ${time(reply.usage.seconds)}`));
  details.addEventListener("toggle", async () => {
    details.append(await load().then(([turn, prefixes]) => record(turn, prefixes, ask), problem));
  }, { once: true });
  return details;
}
