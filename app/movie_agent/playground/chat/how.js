// "How I got this": the record of one turn.

import { html, useState } from "../vendor/preact.js";
import { reveal } from "../base/controls.js";
import { NotLoaded } from "../base/loading.js";
import { counted } from "../base/words.js";
import { Picture } from "./picture.js";
import { Subgraph } from "./table.js";

const READERS = { trained: "the trained reader", model: "the language model" };

const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);
const block = (text) => html`<pre tabindex="0">${text}</pre>`;
const json = (value) => block(JSON.stringify(value, null, 1));
const listed = (values) => block(Object.entries(values).map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join("\n"));
const fold = (title, ...contents) => html`<details><summary>${title}</summary>${contents}</details>`;
const spoken = (messages) => messages.map(({ role, content, tool_calls }) => `${role}: ${content || JSON.stringify(tool_calls)}`).join("\n");

// "no [horror|not_genre] please"
const labelled = (masked) =>
  masked.split(/(\[[^[\]|]+\|\w+\])/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [words, label] = piece.slice(1, -1).split("|");
    return html`<mark>${words} <small>${label}</small></mark>`;
  });

function Reading({ intent, reader, confidence }) {
  const sureness = confidence == null ? "" : `, ${Math.floor(confidence * 100)}% sure`;
  return html`<p>Read as <code>${intent}</code> by ${READERS[reader] ?? reader}${sureness}.</p>`;
}

const Understood = ({ record: { masked, readings = [], recognised } }) => html`
  <h3>How I read it</h3>
  <p class="labelled">${labelled(masked)}</p>
  ${readings.map((reading) => html`<${Reading} ...${reading} />`)}
  <ul class="recognised">
    ${recognised.map(({ text, kind, meaning }) => html`
      <li>“${text}” → ${meaning || html`<em>not understood</em>`} <span class="muted">(${kind})</span></li>`)}
  </ul>`;

const ModelCall = ({ call, prefixes }) => html`
  <p>${call.model}, ${call.cached ? "from the cache" : `${time(call.seconds)}, ${counted(call.output_tokens, "token")}`}</p>
  ${fold("Prompt", block(spoken([...(prefixes[call.prefix]?.messages ?? []), ...call.messages])))}
  ${block(call.reply || JSON.stringify(call.tool_calls))}`;

const ToolCall = ({ tool, args, seconds, queries }) => html`
  <h3>${tool} · ${time(seconds)}</h3>
  ${Object.keys(args).length > 0 && listed(args)}
  ${queries.map((query) => fold(
    `Cypher: ${query.name}, ${counted(query.row_count, "row")} in ${time(query.seconds)}`,
    block(query.cypher), listed(query.parameters), json(query.rows)))}`;

const Record = ({ record, prefixes }) => html`
  <div ref=${reveal}>
    <${Understood} record=${record} />
    <h3>Model · ${record.strategy}</h3>
    ${record.calls.map((call) => html`<${ModelCall} call=${call} prefixes=${prefixes} />`)}
    ${record.calls.length === 0 && html`<p>No call was needed.</p>`}
    ${record.observations.map((seen) => html`<${ToolCall} ...${seen} />`)}
    ${record.reply.table ? html`<${Subgraph} ...${record.reply.table} />` : html`<${Picture} record=${record} />`}
  </div>`;

export function How({ turn: { message, reply }, chat }) {
  const [found, setFound] = useState(null);

  async function load() {
    setFound({});
    try {
      // By what was said, since another device may have added turns.
      const { turns, prefixes } = await chat.transcript();
      const record = turns.findLast((each) => each.message === message && each.reply.answer === reply.answer);
      setFound(record ? { record, prefixes } : { error: new Error("The service no longer has this turn.") });
    } catch (error) {
      setFound({ error, retry: load });
    }
  }

  return html`
    <details class="how" onToggle=${() => found || load()}>
      <summary>How I got this · ${time(reply.usage.seconds)}</summary>
      ${found && html`<${found.record ? Record : NotLoaded} ...${found} />`}
    </details>`;
}
