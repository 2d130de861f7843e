// A form for each tool, made from its JSON Schema.

import { html, useState } from "./vendor/preact.js";
import { refine, to } from "./base/address.js";
import { asMe, read, segment } from "./base/api.js";
import { reveal, Select, useTitle } from "./base/controls.js";
import { NotLoaded, useRead } from "./base/loading.js";
import { Answer } from "./chat/answer.js";
import { shelfChanged } from "./film/marks.js";

const SHOWN_AT_FIRST = 5;

const plain = (schema) => ({ ...schema.anyOf?.[0], ...schema });

function Control({ name, schema, required }) {
  const choices = schema.type === "boolean" ? ["true", "false"] : (schema.enum ?? schema.items?.enum);
  const multiple = schema.type === "array";
  if (choices) {
    return html`
      <select name=${name} required=${required} multiple=${multiple}>
        ${!multiple && html`<option value="">${schema.default ? `(${schema.default})` : ""}</option>`}
        ${choices.map((choice) => html`<option>${choice}</option>`)}
      </select>`;
  }
  if (["number", "integer"].includes(schema.type)) {
    return html`
      <input name=${name} required=${required} type="number" step=${schema.type === "number" ? "any" : 1}
        min=${schema.minimum} max=${schema.maximum} placeholder=${schema.default} />`;
  }
  return html`<input name=${name} required=${required} placeholder=${multiple ? "one; another" : null} />`;
}

// An item that is an object is typed as JSON. If it is no JSON, the service says what it wants.
const itemOf = (schema) => (text) => {
  try {
    return plain(schema).items?.$ref ? JSON.parse(text) : text;
  } catch {
    return text;
  }
};

function argumentsOf(form, properties) {
  const data = new FormData(form);
  const entries = Object.entries(properties).map(([name, schema]) => {
    if (plain(schema).type !== "array") return [name, data.get(name)];
    return [name, data.getAll(name).flatMap((value) => value.split(";")).filter((value) => value.trim()).map(itemOf(schema))];
  });
  return Object.fromEntries(entries.filter(([, value]) => value?.length));
}

function ToolForm({ tool: { name, description, writes, input_schema: { properties = {}, required = [] } } }) {
  const [result, setResult] = useState(null);
  const fields = Object.keys(properties);
  const [shown, setShown] = useState([...new Set([...required, ...fields.slice(0, SHOWN_AT_FIRST)])]);
  const others = fields.filter((field) => !shown.includes(field)).sort();

  async function run(event) {
    event.preventDefault();
    const json = argumentsOf(event.target, properties);
    setResult({});
    setResult(await read(asMe(`tools/${segment(name)}`), { json }).then((reply) => ({ reply }), (error) => ({ error })));
    if (writes) shelfChanged();
  }

  return html`
    <p class="muted">${description}</p>
    <form class="tool" onSubmit=${run}>
      ${shown.map((field) => html`
        <label title=${properties[field].description}>
          ${field}<${Control} name=${field} schema=${plain(properties[field])} required=${required.includes(field)} />
        </label>`)}
      <div class="row">
        <button class="primary">Run</button>
        ${others.length > 0 && html`
          <${Select} label="Add an argument" value="" options=${[["", "Add an argument"], ...others.map((field) => [field, field])]}
            onChange=${(field) => setShown([...shown, field])} />`}
      </div>
    </form>
    ${result && html`
      <section aria-live="polite" ref=${result.reply && reveal}><h2>Result</h2><${result.reply ? Answer : NotLoaded} ...${result} /></section>`}`;
}

export function ToolsPage({ id }) {
  const tools = useRead("tools");
  const tool = tools.data?.find(({ name }) => name === id) ?? tools.data?.[0];
  useTitle("Tools");
  return html`
    <div class="page">
      <header class="heading">
        <h1>Run a tool by hand</h1>
        ${tool && html`
          <${Select} label="Tool" value=${tool.name} options=${tools.data.map(({ name }) => [name, name])}
            onChange=${(name) => refine(to("tools", name))} />`}
      </header>
      ${tool ? html`<${ToolForm} key=${tool.name} tool=${tool} />` : html`<${NotLoaded} ...${tools} />`}
    </div>`;
}
