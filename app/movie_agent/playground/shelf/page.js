// The shelf's films, searched, sorted and paged by the service. All that is chosen here is in the address.

import { html, useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";
import { address, refine, to } from "../base/address.js";
import { mine, withQuery } from "../base/api.js";
import { Pager, Select, useTitle } from "../base/controls.js";
import { IconButton } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { counted, day, listName, number } from "../base/words.js";
import { WaysToBegin } from "../chat/welcome.js";
import { CardList } from "../film/card.js";
import { setListed, shelfVersion, sweepingChanges, takeOffShelf, useCounts } from "../film/marks.js";
import { Tiles } from "../film/tiles.js";
import { ShelfHeading } from "./heading.js";

const A_PAGE = 48, TYPING_MS = 200;
const SORTS = [["", "Latest"], ["title", "Title"], ["year", "Year"], ["rating", "Your rating"], ["seen_on", "Date seen"]];

const choose = (changes) => refine(to("shelf", null, { ...address.value.query, page: "", ...changes }));

function Parts({ countsAtFirst, show = "", list = "" }) {
  const counts = useCounts() ?? countsAtFirst;
  const row = useRef();
  // On a phone the row scrolls sideways, and the user's own lists lie beyond its edge.
  useLayoutEffect(() => {
    const chosen = row.current.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
    if (chosen) row.current.scrollBy(Math.max(chosen.right - row.current.getBoundingClientRect().right, 0), 0);
  }, [show, list]);
  const own = Object.keys(counts.lists).filter((name) => name !== "watchlist").sort();
  const ofList = (name) => [listName(name), counts.lists[name] ?? 0, { show: "", list: name }];
  const parts = [
    ["All", counts.all, { show: "", list: "" }],
    ofList("watchlist"),
    ["Rated", counts.rated, { show: "rated", list: "" }],
    ["Seen", counts.seen, { show: "seen", list: "" }],
    ["Not interested", counts.unwanted, { show: "unwanted", list: "" }],
    ...own.map(ofList),
  ];
  return html`
    <div class="chips parts" ref=${row} role="group" aria-label="Show">
      ${parts.map(([name, count, part]) => html`
        <button aria-pressed=${part.show === show && part.list === list} onClick=${() => choose(part)}>
          ${name} <span class="count">${number(count)}</span>
        </button>`)}
    </div>`;
}

function Search({ search = "" }) {
  const field = useRef();
  const timer = useRef();
  useEffect(() => {
    if (document.activeElement !== field.current) field.current.value = search;
  }, [search]);
  useEffect(() => () => clearTimeout(timer.current), []);
  function onInput() {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => choose({ search: field.current.value.trim() }), TYPING_MS);
  }
  return html`<input ref=${field} type="search" aria-label="Search your shelf" placeholder="Search your shelf" maxlength="300" onInput=${onInput} />`;
}

function Controls({ search, genre = "", sort = "", order, as }) {
  const { data: genres = [] } = useRead("genres");
  const opposite = sort === "title" ? "desc" : "asc";
  return html`
    <div class="controls">
      <${Search} search=${search} />
      <${Select} label="Genre" value=${genre} options=${[["", "Genre"], ...genres.map((name) => [name, name])]}
        onChange=${(name) => choose({ genre: name })} />
      <${Select} label="Sort" value=${sort} options=${SORTS} onChange=${(by) => choose({ sort: by, order: "" })} />
      <${IconButton} icon="order" label="Reverse the order" aria-pressed=${Boolean(order)} onClick=${() => choose({ order: order ? "" : opposite })} />
      <${IconButton} icon=${as ? "grid" : "cards"} label=${as ? "Show posters" : "Show cards"}
        onClick=${() => choose({ as: as ? "" : "cards", page: address.value.query.page })} />
    </div>`;
}

function Films({ entries, query: { list, as, sort } }) {
  function dateOf(entry) {
    const date = sort === "seen_on" ? entry.seen_on : entry.changed;
    return date && day(date, { isBrief: !as });
  }
  if (as) return html`<${CardList} items=${entries.map((known) => ({ film: known.movie, known, date: dateOf(known) }))} />`;
  const fromList = { label: (title) => `Remove ${title} from ${listName(list)}`, run: (film) => setListed(film, list, false) };
  const fromShelf = { label: (title) => `Take ${title} off your shelf`, run: takeOffShelf };
  const items = entries.map((known) => ({ film: known.movie, known, note: dateOf(known) }));
  return html`<${Tiles} name="Films" items=${items} removal=${list ? fromList : fromShelf} />`;
}

function Shelf({ data, isStale, query }) {
  const top = useRef();
  const lastPage = Math.max(Math.ceil(data.total / A_PAGE), 1);
  useEffect(() => {
    if (!isStale && data.page > lastPage) choose({ page: lastPage });
  }, [data]);

  function turn(page) {
    choose({ page });
    top.current.focus();
    scrollTo(0, 0);
  }

  if (!data.counts.all) return html`<p class="empty">Nothing here yet. The films that you rate, see or save are kept here.</p><${WaysToBegin} />`;
  return html`
    <${Parts} countsAtFirst=${data.counts} ...${query} />
    <${Controls} ...${query} />
    <h2 class="total" ref=${top} tabindex="-1" aria-live="polite">${data.total ? counted(data.total, "film") : "No film fits."}</h2>
    ${!data.total && query.search && (query.list || query.show || query.genre) && html`
      <button onClick=${() => choose({ list: "", show: "", genre: "" })}>Search the whole shelf</button>`}
    <div aria-busy=${isStale} inert=${isStale}>
      ${data.entries.length > 0 && html`<${Films} key=${data.page} entries=${data.entries} query=${query} />`}
    </div>
    <${Pager} page=${data.page} size=${A_PAGE} total=${data.total} onTurn=${turn} />`;
}

export function ShelfPage({ query }) {
  const { as, ...wanted } = query;
  // A card that is marked stays in its place, or the next tap would land on another film.
  const version = as ? sweepingChanges.value : shelfVersion.value;
  const shelf = useRead(withQuery(mine("shelf"), { ...wanted, limit: A_PAGE }), version);
  useTitle("Shelf");
  return html`
    <div class="page">
      <${ShelfHeading} />
      <${shelf.data ? Shelf : NotLoaded} ...${shelf} query=${query} />
    </div>`;
}
