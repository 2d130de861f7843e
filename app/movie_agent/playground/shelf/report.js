// An import's report: what became of every row, and the choices that are left.

import { html, useRef, useState } from "../vendor/preact.js";
import { refine, to } from "../base/address.js";
import { mine, read, segment } from "../base/api.js";
import { once, Pager } from "../base/controls.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { complain, tell } from "../base/toast.js";
import { counted, day, label, listName, number } from "../base/words.js";
import { shelfChanged, shelfVersion } from "../film/marks.js";

const A_PAGE = 50;
const OUTCOMES = { to_choose: "To choose", stored: "Stored", left_alone: "Left unchanged", waiting: "Waiting" };
const EXPLAINED = {
  to_choose: "Nothing is stored on a guess. Say which film each one is.",
  waiting: "Each joins your shelf when the catalogue gains it.",
};

const reportPath = (id) => mine(`imports/${segment(id)}`);

async function settle(id, row, film) {
  try {
    await read(`${reportPath(id)}/rows/${row.number}`, { method: "PUT", json: { movie_id: film?.id ?? null } });
    tell(film ? `Stored as ${film.label}.` : `${label(row)} waits for the catalogue.`);
    shelfChanged();
  } catch (error) {
    complain(`${label(row)} was not stored.`, error);
  }
}

async function undo(id) {
  try {
    const { restored, kept } = await read(`${reportPath(id)}/undo`, { method: "POST" });
    const changedSince = kept ? ` ${counted(kept, "film")} kept your later change.` : "";
    tell(`The import is undone: ${counted(restored, "film")} put back as before.${changedSince}`);
    shelfChanged();
    return true;
  } catch (error) {
    complain("The import was not undone.", error);
    return false;
  }
}

function marks({ rating, seen, seen_on, lists }) {
  const parts = rating ? [counted(rating, "star")] : [];
  if (seen) parts.push(seen_on ? `seen ${day(seen_on)}` : "seen");
  return [...parts, ...lists.map((name) => `on ${listName(name)}`)].join(", ");
}

function Row({ row, onChoose }) {
  const [isChanging, change] = useState(false);
  const isAsked = row.outcome === "to_choose";
  const isOpen = onChoose && (isAsked || isChanging);
  const others = (isAsked ? row.candidates : row.offered).filter((film) => film.id !== row.movie?.id);
  const choose = (film) => once(() => (change(false), onChoose(row, film)));
  return html`
    <li>
      <span class="line">
        ${row.movie ? html`<a href=${to("film", row.movie.id)}>${label(row.movie)}</a>` : html`<b>${label(row)}</b>`}
        <span class="muted">${isOpen ? marks(row) : (row.reason ?? marks(row))}</span>
      </span>
      ${onChoose && !isAsked && (row.movie || others.length > 0) && html`
        <button class="quiet" aria-expanded=${isChanging} aria-label=${`Change the film for ${label(row)}`} onClick=${() => change(!isChanging)}>Change</button>`}
      ${isOpen && html`
        <div class="chips" role="group" aria-label=${`Which film is ${label(row)}?`}>
          ${others.map((film) => html`<button onClick=${choose(film)}>${film.label}</button>`)}
          ${row.outcome !== "waiting" && html`<button class="quiet" onClick=${choose(null)}>${others.length ? "None of these" : "Not this film"}</button>`}
        </div>`}
    </li>`;
}

// Undoing cannot itself be undone, so it asks.
function UndoImport({ id }) {
  const [isAsking, ask] = useState(false);
  return html`
    <button onClick=${() => ask(!isAsking)}>${isAsking ? "Keep it" : "Undo this import"}</button>
    ${isAsking && html`<button class="primary" onClick=${once(() => undo(id))}>Yes, take it all back</button>`}`;
}

function Rows({ report, query }) {
  const top = useRef();
  const shown = query.show in OUTCOMES ? query.show : (Object.keys(OUTCOMES).find((outcome) => report[outcome]) ?? "stored");
  const rows = report.rows.filter((row) => row.outcome === shown);
  const page = Math.max(Math.min(Number(query.page) || 1, Math.ceil(rows.length / A_PAGE)), 1);
  const show = (changes) => refine(to("import", report.id, { show: shown, ...changes }));

  function choose(row, film) {
    top.current.focus({ preventScroll: true });
    settle(report.id, row, film);
  }

  function turn(target) {
    show({ page: target });
    top.current.focus();
  }

  return html`
    <div class="outcomes" role="group" aria-label="Outcomes">
      ${Object.entries(OUTCOMES).map(([outcome, text]) => html`
        <button aria-pressed=${outcome === shown} onClick=${() => show({ show: outcome })}><b>${number(report[outcome])}</b> ${text}</button>`)}
    </div>
    <p class="muted" ref=${top} tabindex="-1">${rows.length ? !report.undone && EXPLAINED[shown] : "None."}</p>
    <ul class="rows">
      ${rows.slice((page - 1) * A_PAGE, page * A_PAGE).map((row) => html`
        <${Row} key=${row.number} row=${row} onChoose=${!report.undone && choose} />`)}
    </ul>
    <${Pager} page=${page} size=${A_PAGE} total=${rows.length} onTurn=${turn} />`;
}

export function Report({ id, query }) {
  const { data: report, ...loading } = useRead(reportPath(id), shelfVersion.value);
  if (!report) return html`<${NotLoaded} ...${loading} />`;
  const notes = report.undone ? ["This import was undone. Below is what it had done."] : report.notes;
  return html`
    <h2>${report.filename} <span class="count">${report.source} · ${day(report.created)}</span></h2>
    ${notes.map((note) => html`<p class="note">${note}</p>`)}
    <${Rows} report=${report} query=${query} />
    ${!report.undone && html`<div class="row"><${UndoImport} id=${id} /></div>`}`;
}
