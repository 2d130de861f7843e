// Starts the page: its views, its settings, and the banner.

import { read, session } from "./api.js";
import { refreshRatings } from "./cards.js";
import { openThread, startChat } from "./chat.js";
import { byId, h } from "./dom.js";
import { showRatings, startRatings } from "./ratings.js";
import { loadTools } from "./tools.js";

let connected = false;

function showView(name) {
  for (const button of document.querySelectorAll("nav [data-view]")) {
    const shown = button.dataset.view === name;
    button.ariaCurrent = shown ? "page" : null;
    byId(button.dataset.view).hidden = !shown;
  }
  byId("menu").ariaExpanded = "false";
  if (name === "ratings") showRatings();
}

async function connect() {
  const me = await read(`me?user_id=${encodeURIComponent(new URLSearchParams(location.search).get("user_id") || "default")}`);
  session.user = me.user_id;
  byId("strategy").replaceChildren(h("option", { value: "" }, "default"), ...me.strategies.map((name) => h("option", {}, name)));
  await loadTools();
  await refreshRatings();
  if (!byId("turns").hasChildNodes()) await openThread(localStorage.thread);
  connected = true;
}

async function check() {
  let trouble = "";
  try {
    if (!connected) await connect();
    const { model, strategy } = await read("ready");
    byId("model").textContent = `${model} · ${strategy} · ${session.user}`;
  } catch (error) {
    trouble = error.code === "bad_key" ? "This service needs a valid API key. Enter it in the side panel." : error.message;
  }
  if (byId("banner").textContent !== trouble) byId("banner").textContent = trouble;
  byId("banner").hidden = !trouble;
}

function remember(id, name, apply) {
  byId(id).value = localStorage[name] ?? "";
  byId(id).addEventListener("change", ({ target }) => apply((localStorage[name] = target.value.trim())));
}

const setTheme = (theme) => (document.documentElement.dataset.theme = theme);
setTheme(localStorage.theme);
remember("theme", "theme", setTheme);
remember("key", "apiKey", () => {
  connected = false;
  byId("turns").replaceChildren();
  check();
});
addEventListener("click", ({ target }) => target.dataset?.view && showView(target.dataset.view));
byId("menu").addEventListener("click", ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true")));
startChat();
startRatings(showView);
await check();
setInterval(() => document.hidden || check(), 4000);
