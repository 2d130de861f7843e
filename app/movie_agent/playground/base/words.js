// Values as they are said.

export const label = (film) => (film.year ? `${film.title} (${film.year})` : film.title);
export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const listName = (name) => (name === "watchlist" ? "Watchlist" : name);

export function length(minutes) {
  const parts = [[Math.floor(minutes / 60), "h"], [minutes % 60, "m"]];
  return parts.filter(([amount]) => amount).map((part) => part.join("")).join(" ");
}

// A date without a time is a day on the user's calendar, which UTC would shift. An import stores one as UTC's midnight.
export function day(text, { isBrief = false } = {}) {
  const given = text.replace("T00:00:00Z", "");
  const date = new Date(given.includes("T") ? given : `${given}T00:00`);
  if (date.toDateString() === new Date().toDateString()) return "Today";
  const parts = { day: "numeric", month: "short", year: "numeric" };
  if (date.getFullYear() === new Date().getFullYear()) delete parts.year;
  else if (isBrief) delete parts.day;
  return date.toLocaleDateString(undefined, parts);
}

// With a time and no zone, a day stays on the user's own calendar.
export const inWords = (day, parts) => new Date(`${day}T00:00`).toLocaleDateString(undefined, parts);

export const withDatesInWords = (text) => text.replace(/(?<=\bon )\d{4}-[01]\d-[0-3]\d\b/g, (day) => inWords(day, { dateStyle: "medium" }));

// A part of a request is worded to follow "films" in a sentence. Alone, it needs no "that" before it and no quotation marks around it.
export const chipText = (part) => part.replace(/^that (are |you have )?/, "").replace(/^“(.*)”$/, "$1");

// An answer names the command that updates the catalogue. A viewer is sent to Settings, which runs it or shows it.
export const withoutUpdateCommand = (answer) =>
  answer.replace(/(^|[.!?] |\n)?`movie-agent update --\w+`/g, (_, opening) => `${opening === undefined ? "an" : `${opening}An`} update in Settings`);
