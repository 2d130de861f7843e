// Calls the service. Addresses are relative to this file, so the page works behind any path prefix.

const ROOT = new URL("..", import.meta.url);

export const session = { user: "default" };

export const mine = (path) => `users/${encodeURIComponent(session.user)}/${path}`;

export async function request(path, { json, ...options } = {}) {
  const headers = {};
  if (localStorage.apiKey) headers.Authorization = `Bearer ${localStorage.apiKey}`;
  if (json) {
    headers["Content-Type"] = "application/json";
    options = { method: "POST", body: JSON.stringify(json), ...options };
  }
  const response = await fetch(new URL(path, ROOT), { headers, ...options }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The service cannot be reached. Is it running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error?.message ?? `The service answered ${response.status}.`), { code: error?.code });
}

export const read = async (path, options) => (await request(path, options)).json();

// Yields [name, data] for each event of a turn.
export async function* events(json, signal) {
  const response = await request("chat/stream", { json, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const frames = (pending + chunk.value).split("\n\n");
    pending = frames.pop();
    for (const frame of frames) {
      const [, name, data] = frame.match(/^event: (.+)\ndata: (.+)$/s) ?? [];
      if (name === "error") throw new Error(JSON.parse(data).error.message);
      if (name) yield [name, JSON.parse(data)];
      if (name === "done") return;
    }
  }
  throw new Error("The answer was cut off.");
}
