// Standing tastes: the rules that hold for every recommendation.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { mine, read, request } from "../base/api.js";
import { Adder, once, useTitle } from "../base/controls.js";
import { Icon } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { complain } from "../base/toast.js";
import { inOrder, offerUndo, shelfVersion } from "../film/marks.js";
import { ShelfHeading } from "./heading.js";

// `revise` gets the tastes as the service has them now, and gives those to replace.
async function change(text, revise) {
  const store = async () => request(mine("tastes"), { method: "PUT", json: revise(await read(mine("tastes"))) });
  try {
    offerUndo(text, await inOrder(store));
    return true;
  } catch (error) {
    complain("Your tastes were not changed.", error);
    return false;
  }
}

const except = (items, item) => items.filter((each) => each !== item);

// A genre has one rule at most.
const setGenre = (genre, rule, text) =>
  change(`${genre}: ${text}.`, (held) => {
    const rules = { always_genres: except(held.always_genres, genre), never_genres: except(held.never_genres, genre) };
    if (rule) rules[rule].push(genre);
    return rules;
  });

const avoid = (name) => change("Their films won't be suggested.", (held) => ({ never_people: [...held.never_people, name] }));
const allow = (name) => change(`${name}: no rule.`, (held) => ({ never_people: except(held.never_people, name) }));
const setOnlyOwned = (isOn) => change(isOn ? "Only films in your library." : "Films from anywhere.", () => ({ only_owned: isOn }));

function Genres({ title, rule, says, tastes }) {
  const genres = useRead("genres");
  const chip = (genre) => {
    const isOn = tastes[rule].includes(genre);
    const toggle = () => (isOn ? setGenre(genre, null, "no rule") : setGenre(genre, rule, says));
    return html`<button aria-pressed=${isOn} onClick=${once(toggle)}>${genre}</button>`;
  };
  return html`
    <h2>${title}</h2>
    <div class="chips" role="group" aria-label=${title}>${genres.data?.map(chip) ?? html`<${NotLoaded} ...${genres} />`}</div>`;
}

const Tastes = ({ data: tastes }) => html`
  <p class="muted">These hold for every suggestion, in every conversation. To show me more, <a href=${to("rate")}>rate a few films</a>.</p>
  <${Genres} title="Genres I prefer" rule="always_genres" says="preferred" tastes=${tastes} />
  <${Genres} title="Genres to leave out" rule="never_genres" says="never suggested" tastes=${tastes} />
  <h2>People to leave out</h2>
  <div class="chips">
    ${tastes.never_people.map((name) => html`
      <button aria-label=${`Remove: ${name}`} onClick=${once(() => allow(name))}>${name}<${Icon} name="close" /></button>`)}
  </div>
  <${Adder} label="An actor or director to leave out" placeholder="An actor or director" onAdd=${avoid} />
  <h2>Your library</h2>
  <div class="chips">
    <button aria-pressed=${tastes.only_owned} onClick=${once(() => setOnlyOwned(!tastes.only_owned))}>Suggest only films that I own</button>
  </div>`;

export function TastesPage() {
  const tastes = useRead(mine("tastes"), shelfVersion.value);
  useTitle("Tastes");
  return html`<div class="page"><${ShelfHeading} /><${tastes.data ? Tastes : NotLoaded} ...${tastes} /></div>`;
}
