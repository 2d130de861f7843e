// The user's marks on the films that are shown. Every card of a film reads the same entry, so they always agree.

import { signal, useEffect } from "../vendor/preact.js";
import { mine, read, request, segment, withQuery } from "../base/api.js";
import { useRead } from "../base/loading.js";
import { recoveries } from "../base/session.js";
import { complain, tell } from "../base/toast.js";
import { counted, label, listName, withDatesInWords } from "../base/words.js";

const A_BATCH = 100;
const UNMARKED = { lists: [] };
const entries = new Map();
const wanted = new Set();

// Goes up with every change to the shelf. The second counts only those that may have touched any film.
export const shelfVersion = signal(0);
export const sweepingChanges = signal(0);

export function shelfChanged() {
  sweepingChanges.value += 1;
  shelfVersion.value += 1;
}

// Another device may have changed it while this page was out of sight.
document.addEventListener("visibilitychange", () => document.hidden || shelfChanged());

// One at a time, so that a slow read cannot overwrite a later tap.
let queue = Promise.resolve();
export function inOrder(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

function entryOf(id) {
  if (!entries.has(id)) entries.set(id, signal(UNMARKED));
  return entries.get(id);
}

async function fetchEntries(ids) {
  for (let start = 0; start < ids.length; start += A_BATCH) {
    const found = await read(withQuery(mine("films"), { id: ids.slice(start, start + A_BATCH) }));
    for (const entry of found) entryOf(entry.movie.id).value = entry;
  }
}

function fetchWanted() {
  const ids = [...wanted];
  wanted.clear();
  inOrder(() => fetchEntries(ids)).catch((error) => complain("Your marks could not be loaded.", error));
}

// The film's entry, whose `movie` has all that a card shows. The cards of one view share one request.
export function useEntry(film, known) {
  useEffect(() => {
    if (!wanted.size) setTimeout(fetchWanted);
    wanted.add(film.id);
  }, [film.id, sweepingChanges.value, recoveries.value]);
  const entry = entryOf(film.id).value;
  const marks = entry === UNMARKED ? (known ?? entry) : entry;
  return { ...marks, movie: { ...film, ...marks.movie } };
}

export const useCounts = () => useRead(mine("shelf?limit=1"), shelfVersion.value).data?.counts;

// Tells of a write, and offers to undo that very change.
export function offerUndo(text, response) {
  const change = response.headers.get("X-Change-Id");
  async function undo() {
    try {
      const { kept } = await inOrder(() => read(withQuery(mine("undo"), { change_id: change }), { method: "POST" }));
      tell(kept ? "Undone, except for what was changed again since." : "Undone.");
      shelfChanged();
    } catch (error) {
      complain("That could not be undone.", error);
    }
  }
  tell(text, change && undo);
  shelfVersion.value += 1;
}

// By film id: ratings that the stars already show, and that the service has not yet confirmed.
export const unsent = new Map();
addEventListener("pagehide", () => {
  for (const [id, json] of unsent) request(mine(`shelf/${segment(id)}`), { method: "PUT", json, keepalive: true }).catch(() => {});
});

const marksOf = ({ rating, rating_basis, seen, seen_on, unwanted, lists }) => JSON.stringify([rating, rating_basis, seen, seen_on, unwanted, lists]);

// `describe` gets the entry as the service has it now, and gives the marks to set (null: none at all) and a sentence.
function change(film, describe) {
  const path = mine(`shelf/${segment(film.id)}`);
  return inOrder(async () => {
    const before = await read(path);
    const [marks, text] = describe(before);
    const response = await request(path, marks ? { method: "PUT", json: marks } : { method: "DELETE" });
    const after = marks ? await response.json() : UNMARKED;
    entryOf(film.id).value = { ...after, movie: entryOf(film.id).peek().movie };
    // A tap that is repeated changes nothing, and must leave the first one's Undo.
    if (marksOf(after) !== marksOf(before)) offerUndo(`${label(film)}: ${text}.`, response);
    return true;
  }).catch((error) => {
    complain(`${label(film)} was not changed.`, error);
    return false;
  });
}

const without = (lists, name) => lists.filter((each) => each.toLowerCase() !== name.toLowerCase());

export const rate = (film, rating, seenOn) =>
  change(film, () => (rating ? [{ rating, seen_on: seenOn }, counted(rating, "star")] : [{ rating: null }, "rating removed"]));

export const setSeen = (film, seen) =>
  change(film, ({ rating }) => {
    if (seen) return [{ seen }, "seen"];
    return [{ seen }, rating ? "not seen, and its rating is removed" : "not seen"];
  });

export const setSeenOn = (film, date) =>
  change(film, () => [{ seen_on: date || null }, date ? withDatesInWords(`seen on ${date}`) : "date removed"]);

export const setListed = (film, name, isListed) =>
  change(film, ({ lists }) => {
    if (isListed) return [{ lists: [...lists, name], unwanted: false }, `added to ${listName(name)}`];
    return [{ lists: without(lists, name) }, `removed from ${listName(name)}`];
  });

export const setUnwanted = (film, unwanted) =>
  change(film, ({ lists }) => {
    if (unwanted) return [{ unwanted, lists: without(lists, "watchlist") }, "not interested"];
    return [{ unwanted }, "may be suggested again"];
  });

export const takeOffShelf = (film) => change(film, () => [null, "taken off your shelf"]);
