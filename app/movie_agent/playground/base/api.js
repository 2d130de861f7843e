// Calls the service. Addresses are relative to this file, so the page works behind any path prefix.

import { signal } from "../vendor/preact.js";
import { failure, unreachable } from "./failures.js";

const ROOT = new URL("../..", import.meta.url);

// One page serves one key. Changing it loads the page again: see session.js.
export const key = localStorage.apiKey ?? "";
export const caller = { user: new URLSearchParams(location.search).get("user_id") || "default" };
// Keys may be turned on, or this one withdrawn, while the page is open.
export const needsKey = signal(false);

export const segment = encodeURIComponent;
export const mine = (path) => `users/${segment(caller.user)}/${path}`;
export const asMe = (path) => `${path}?user_id=${segment(caller.user)}`;

// A list repeats its name, and an empty value is left out.
export function withQuery(path, values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

export async function request(path, { json, ...options } = {}) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  if (json) {
    headers["Content-Type"] = "application/json";
    options = { method: "POST", body: JSON.stringify(json), ...options };
  }
  const response = await fetch(new URL(path, ROOT), { headers, ...options }).catch(() => {
    throw unreachable();
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  if (error?.code === "bad_key") needsKey.value = true;
  throw failure(error ?? { message: `The service answered ${response.status}.` }, response.status);
}

export async function read(path, options) {
  return (await request(path, options)).json().catch(() => {
    throw unreachable();
  });
}

// Yields [name, data] for each event of a turn. EventSource can send neither a body nor a key.
export async function* events(json, stopping) {
  const response = await request("chat/stream", { json, signal: stopping });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  while (true) {
    const chunk = await reader.read().catch(() => ({ done: true }));
    if (chunk.done) throw new Error("The answer was cut off.");
    const frames = (pending + chunk.value).split(/\r?\n\r?\n/);
    pending = frames.pop();
    for (const frame of frames) {
      const [, name, data] = frame.match(/^event: (\w+)\s+data: (.+)$/s) ?? [];
      if (name === "error") throw failure(JSON.parse(data).error, 500);
      if (name) yield [name, JSON.parse(data)];
      if (name === "done") return;
    }
  }
}
