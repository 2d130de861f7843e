// A form for each tool, made from its JSON Schema.

import { read, session } from "./api.js";
import { cards } from "./cards.js";
import { byId, h, problem, prose } from "./dom.js";

const plain = (schema) => ({ ...schema.anyOf?.[0], ...schema });

function control(name, schema, required) {
  const choices = schema.enum ?? schema.items?.enum ?? (schema.type === "boolean" && ["true", "false"]);
  const multiple = schema.type === "array";
  if (choices) {
    const blank = !multiple && h("option", { value: "" }, schema.default ? `(${schema.default})` : "");
    return h("select", { name, required, multiple }, blank, choices.map((choice) => h("option", {}, String(choice))));
  }
  if (!["number", "integer"].includes(schema.type)) {
    return h("input", { name, required, placeholder: multiple && "several: part them with ;" });
  }
  const step = schema.type === "number" ? "any" : 1;
  return h("input", { name, required, type: "number", step, min: schema.minimum, max: schema.maximum, placeholder: schema.default });
}

function argumentsOf(form, properties) {
  const data = new FormData(form);
  const entries = Object.entries(properties).map(([name, schema]) => {
    const values = data.getAll(name);
    return [name, plain(schema).type === "array" ? values.flatMap((value) => value.split(";")).filter((value) => value.trim()) : values[0]];
  });
  return Object.fromEntries(entries.filter(([, value]) => value?.length));
}

function showForm({ name, description, input_schema: { properties = {}, required = [] } }) {
  const form = byId("tool-form"), result = byId("tool-result");
  result.replaceChildren();
  form.replaceChildren(
    h("p", { class: "muted" }, description),
    ...Object.entries(properties).map(([key, schema]) => h("label", {}, key, control(key, plain(schema), required.includes(key)))),
    h("button", { class: "primary" }, "Run"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const path = `tools/${name}?user_id=${encodeURIComponent(session.user)}`;
    const shown = ({ answer, movies }) => h("div", {}, h("p", { class: "answer" }, prose(answer)), cards(movies));
    result.replaceChildren(await read(path, { json: argumentsOf(form, properties) }).then(shown, problem));
  };
}

export async function loadTools() {
  const tools = await read("tools");
  byId("tool").replaceChildren(...tools.map(({ name }) => h("option", {}, name)));
  byId("tool").onchange = ({ target }) => showForm(tools[target.selectedIndex]);
  showForm(tools[0]);
}
