// The diary: every viewing, month by month, each with that day's rating and note.

import { html, useState } from "../vendor/preact.js";
import { address, refine, to } from "../base/address.js";
import { mine, read, request, segment, withQuery } from "../base/api.js";
import { Pager, Select, once, useTitle } from "../base/controls.js";
import { IconButton } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { complain } from "../base/toast.js";
import { counted, inWords, label } from "../base/words.js";
import { inOrder, offerUndo, shelfChanged, shelfVersion } from "../film/marks.js";
import { Rating } from "../film/stars.js";
import { ShelfHeading } from "./heading.js";

const A_PAGE = 50;
const STARS = [["", "No rating"], ...Array.from({ length: 10 }, (_, half) => [`${5 - half / 2}`, counted(5 - half / 2, "star")])];

// Asked for both at once, American English gives "4 Fri".
const dayOfTheMonth = (day) => `${inWords(day, { weekday: "short" })} ${inWords(day, { day: "numeric" })}`;
const today = () => new Date().toLocaleDateString("sv");

// "Last night" in a message is counted where this browser is.
export async function keepTimeZone() {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { time_zone: held } = await read(mine("time-zone"));
  const spelt = (timeZone) => Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  if (spelt(held) !== here) await request(mine("time-zone"), { method: "PUT", json: { time_zone: here } });
}

async function change(film, day, options, text) {
  try {
    offerUndo(`${label(film)}: ${text}.`, await inOrder(() => request(mine(`diary/${day}/${segment(film.id)}`), options)));
    shelfChanged();
    return true;
  } catch (error) {
    complain("Your diary was not changed.", error);
    return false;
  }
}

// With no `viewing`, it adds one on a day that the user picks.
function ViewingForm({ film, viewing, held = [], onDone }) {
  const [rating, setRating] = useState(`${viewing?.rating ?? ""}`);
  const stars = STARS.some(([value]) => value === rating) ? STARS : [...STARS, [rating, counted(Number(rating), "star")]];
  async function submit(event) {
    event.preventDefault();
    const fields = event.target.elements;
    const day = viewing?.day ?? fields.day.value;
    const earlier = held.find((each) => each.day === day);
    const json = { rating: Number(rating) || earlier?.rating, note: fields.note.value.trim() || earlier?.note };
    if (await change(film, day, { method: "PUT", json }, `in your diary for ${inWords(day, { dateStyle: "medium" })}`)) onDone();
  }
  return html`
    <form class="viewing-form" onSubmit=${submit}>
      ${!viewing && html`<input name="day" type="date" aria-label="Day" defaultValue=${today()} min="1890-01-01" max=${today()} required />`}
      <${Select} label="That day's rating" options=${stars} value=${rating} onChange=${setRating} />
      <textarea name="note" aria-label="Note" placeholder="A note" maxlength="2000" rows="2" defaultValue=${viewing?.note ?? ""} />
      <button class="primary">Save</button>
      <button type="button" class="quiet" onClick=${onDone}>Cancel</button>
    </form>`;
}

function Line({ viewing, film, when, children }) {
  const [isEdited, edit] = useState(false);
  const which = `${film.title}, ${inWords(viewing.day, { dateStyle: "medium" })}`;
  return html`
    <li>
      ${when && html`<time class="muted" datetime=${viewing.day}>${when}</time>`}
      <span class="line">${children}${viewing.rating && html`<${Rating} rating=${viewing.rating} />`}</span>
      <span class="doings">
        <button class="quiet" aria-label=${`Edit: ${which}`} aria-expanded=${isEdited} onClick=${() => edit(!isEdited)}>Edit</button>
        <${IconButton} icon="trash" label=${`Remove the viewing: ${which}`}
          onClick=${once(() => change(film, viewing.day, { method: "DELETE" }, "viewing removed"))} />
      </span>
      ${isEdited
        ? html`<${ViewingForm} film=${film} viewing=${viewing} onDone=${() => edit(false)} />`
        : viewing.note && html`<p class="remark muted">${viewing.note}</p>`}
    </li>`;
}

// On a film's own page.
export function Viewings({ entry: { movie: film, viewings = [] } }) {
  const [isAdding, add] = useState(false);
  const hasMoreThanADate = viewings.length > 1 || viewings[0]?.note;
  return html`
    ${hasMoreThanADate && html`
      <ul class="rows diary" aria-label="Viewings">
        ${viewings.toReversed().map((viewing) => html`
          <${Line} key=${viewing.day} viewing=${viewing} film=${film}>${inWords(viewing.day, { dateStyle: "medium" })}<//>`)}
      </ul>`}
    ${isAdding
      ? html`<${ViewingForm} film=${film} held=${viewings} onDone=${() => add(false)} />`
      : html`<button onClick=${() => add(true)}>${viewings.length ? "Log another viewing" : "Log a viewing"}</button>`}`;
}

function Months({ data: { viewings, total }, page }) {
  if (!total) return html`<p class="empty">Nothing yet. Say “saw Heat last night” in the chat, or <a href=${to("import")}>import a diary</a>.</p>`;
  const months = Map.groupBy(viewings, (viewing) => viewing.day.slice(0, 7));
  return html`
    <p class="total">${counted(total, "viewing")}</p>
    ${[...months].map(([month, lines]) => html`
      <h2 key=${month}>${inWords(`${month}-01`, { month: "long", year: "numeric" })}</h2>
      <ul class="rows diary">
        ${lines.map((viewing) => html`
          <${Line} key=${viewing.day + viewing.movie.id} viewing=${viewing} film=${viewing.movie} when=${dayOfTheMonth(viewing.day)}>
            <a href=${to("film", viewing.movie.id)}>${label(viewing.movie)}</a>
            ${viewing.is_rewatch && html`<span class="muted">rewatch</span>`}
          <//>`)}
      </ul>`)}
    <${Pager} page=${page} size=${A_PAGE} total=${total} onTurn=${(page) => (refine(to("diary", null, { page })), scrollTo(0, 0))} />`;
}

export function DiaryPage() {
  const page = Number(address.value.query.page) || 1;
  const diary = useRead(withQuery(mine("diary"), { page, limit: A_PAGE }), shelfVersion.value);
  useTitle("Diary");
  return html`<div class="page"><${ShelfHeading} /><${diary.data ? Months : NotLoaded} ...${diary} page=${page} /></div>`;
}
