// The service's errors are written for programs and for its operator. This says them to a viewer.

const NOT_NOW = "The service cannot do that just now. Try again in a moment.";
const NO_MODEL = "The language model cannot answer just now.";
const IN_OUR_WORDS = {
  bad_key: "This service needs an API key.",
  forbidden: "This service does not allow that from here.",
  unknown_thread: "That conversation is no longer here.",
  unknown_film: "The catalogue does not have that film.",
  not_found: "That is not here. It may have been removed.",
  deleted: "That was deleted in the meantime.",
  deadline: "That took too long. Try again.",
  slow_request: "That took too long to send. Try again.",
  internal: "Something went wrong in the service. Try again.",
  neo4j_unavailable: "The database is away. Try again in a moment.",
  disk_full: "The service's disk is full, so nothing can be stored.",
  not_loaded: "The films are not loaded yet.",
  warming: "The service is warming up. Try again in a moment.",
  no_model: NO_MODEL,
  no_native_tools: "The language model cannot use that strategy. Choose another in Settings.",
};
const ALREADY_PLAIN = ["busy", "stopping", "too_many_turns", "shelf_full"];

function plain({ code, message }, status) {
  if (!code) return status === 413 ? "That is too large to send." : NOT_NOW; // From a proxy.
  if (code in IN_OUR_WORDS) return IN_OUR_WORDS[code];
  if (code.startsWith("model_")) return NO_MODEL;
  if (code === "bad_request" && message.includes(" is not valid: ")) return "The service could not take that. Check what you entered.";
  return status < 500 || ALREADY_PLAIN.includes(code) ? message : NOT_NOW;
}

// `detail` keeps the service's own words where they name a fault that its operator can mend.
export function failure(error, status) {
  const message = plain(error, status);
  const isForOperator = message !== error.message && (status >= 500 || ["forbidden", "bad_request"].includes(error.code));
  return Object.assign(new Error(), error, { message, detail: isForOperator ? error.message : null });
}

export function unreachable() {
  const hint = navigator.onLine ? "Is it running?" : "This device is offline.";
  return Object.assign(new Error(`The service cannot be reached. ${hint}`), { code: "unreachable" });
}
