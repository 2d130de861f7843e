// Who is here, what the browser keeps for them, and how the service is.

import { signal } from "../vendor/preact.js";
import { asMe, caller, key, read } from "./api.js";

const KEPT = "movie-agent:";
const BUSY_MS = 3000, CALM_MS = 20000, PATIENCE_MS = 15000;

export const me = signal(null);
export const service = signal(null);
export const trouble = signal(null);
// Counts the times that the service came back, so that what failed to load can try again.
export const recoveries = signal(0);

export function remembered(name) {
  const setting = signal(localStorage[name] ?? "");
  setting.subscribe((value) => localStorage.setItem(name, value));
  return setting;
}

export const theme = remembered("theme");
export const strategy = remembered("strategy");
export const shortcuts = remembered("shortcuts");

// The user's own unsent words, which outlive a reload.
const place = (name) => `${KEPT}${caller.user}:${name}`;
let isLeaving = false;
export const kept = (name) => localStorage.getItem(place(name)) ?? "";
export function keep(name, text) {
  if (text && !isLeaving) localStorage.setItem(place(name), text);
  else localStorage.removeItem(place(name));
}

// Loading the page again is the one way to be sure that nothing of the last person's stays in memory.
function startOver() {
  isLeaving = true;
  document.body.replaceChildren();
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

export function clearBrowser() {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(KEPT)) localStorage.removeItem(name);
  }
  startOver();
}

export function changeKey(newKey) {
  localStorage.setItem("apiKey", newKey);
  clearBrowser();
}

// Another tab may change the key, and Back may bring an old page out of the browser's cache.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    if ((localStorage.apiKey ?? "") !== key) startOver();
  });
}

export async function checkService() {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
  try {
    if (!me.value) {
      const identity = await read(asMe("me"), options);
      caller.user = identity.user_id;
      me.value = identity;
    }
    service.value = await read("ready", options);
    if (trouble.value) recoveries.value += 1;
    trouble.value = null;
  } catch (error) {
    trouble.value = error;
  }
}

export const stillLoading = () => service.value?.background ?? [];

export function modelNote() {
  const state = service.value?.model_state ?? "ready";
  return state === "ready" ? null : state;
}

export async function watchService() {
  const earlierNote = modelNote();
  if (!document.hidden || !me.value) await checkService();
  // A download's note keeps changing. One that stays, such as that no model is in use, needs no close watch.
  const isBusy = trouble.value || stillLoading().length || modelNote() !== earlierNote;
  setTimeout(watchService, isBusy ? BUSY_MS : CALM_MS);
}
