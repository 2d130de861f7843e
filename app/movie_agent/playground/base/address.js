// Each view's address is in the fragment, as #/film/1387 or #/shelf?sort=year.

import { signal } from "../vendor/preact.js";
import { segment, withQuery } from "./api.js";
import { focusedLink } from "./focus.js";

const places = new Map();
let hasBegun = false;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Each entry of the browser's history gets a name, under which its scroll position and its focus are remembered.
function current() {
  if (!history.state?.visit) history.replaceState({ visit: Math.random(), isFirst: !hasBegun }, "");
  hasBegun = true;
  const [path, query = ""] = location.hash.slice(2).split("?");
  const [view, id] = path.split("/").map(decoded);
  const values = Object.fromEntries(new URLSearchParams(query));
  return { view: view || "chat", id, query: values, visit: history.state.visit };
}

export const address = signal(current());
export const to = (view, id, query = {}) => withQuery(id ? `#/${view}/${segment(id)}` : `#/${view}`, query);
export const earlierPlace = () => places.get(address.peek().visit);

export function go(target) {
  location.hash = target;
}

// Changes the address of the view that is open, and adds no step to Back.
export function refine(target) {
  history.replaceState(history.state, "", target);
  address.value = current();
}

export function goBack() {
  if (history.state.isFirst) go(to("chat"));
  else history.back();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  places.set(address.peek().visit, { position: scrollY, link: focusedLink() });
  address.value = current();
});
