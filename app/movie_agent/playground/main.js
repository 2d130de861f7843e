// Starts the page, and shows the view that the address names. Preact writes strings only as text, never as markup.

import { html, render, useLayoutEffect, useRef } from "./vendor/preact.js";
import { address, earlierPlace, to } from "./base/address.js";
import { needsKey } from "./base/api.js";
import { me, theme, watchService } from "./base/session.js";
import { Toast } from "./base/toast.js";
import { ChatPage } from "./chat/page.js";
import { FilmPage } from "./film/details.js";
import { PersonPage } from "./film/person.js";
import { Notices, Side, TopBar } from "./frame.js";
import { SkipLinks } from "./keyboard.js";
import { KeyPage, SettingsPage } from "./settings.js";
import { DiaryPage, keepTimeZone } from "./shelf/diary.js";
import { HouseholdPage, SharedPage } from "./shelf/household.js";
import { ImportPage } from "./shelf/import.js";
import { ShelfPage } from "./shelf/page.js";
import { RatePage } from "./shelf/rate.js";
import { BarPage, StatsPage } from "./shelf/stats.js";
import { TastesPage } from "./shelf/tastes.js";
import { ToolsPage } from "./tools.js";

const VIEWS = new Map([
  ["chat", ChatPage],
  ["film", FilmPage],
  ["person", PersonPage],
  ["shelf", ShelfPage],
  ["diary", DiaryPage],
  ["stats", StatsPage],
  ["bar", BarPage],
  ["household", HouseholdPage],
  ["shared", SharedPage],
  ["tastes", TastesPage],
  ["import", ImportPage],
  ["rate", RatePage],
  ["tools", ToolsPage],
  ["settings", SettingsPage],
]);

const Unknown = () => html`<div class="page"><h1>There is no such page</h1><a href=${to("chat")}>Go to the chat</a></div>`;

function View() {
  const { view, id, query, visit } = address.value;
  const main = useRef();

  useLayoutEffect(() => {
    const earlier = earlierPlace();
    const scrollsItself = view === "chat" && id;
    if (earlier || !scrollsItself) scrollTo(0, earlier?.position ?? 0);
    // On a phone the message box would bring up a keyboard, over the page.
    const message = matchMedia("(pointer: coarse)").matches ? null : document.getElementById("message");
    (earlier?.link() ?? message ?? main.current).focus({ preventScroll: true });
  }, [visit]);

  return html`
    <main ref=${main} tabindex="-1">
      <${SkipLinks} />
      <${Notices} />
      <${VIEWS.get(view) ?? Unknown} key=${visit} id=${id} query=${query} />
    </main>`;
}

function App() {
  if (me.value && !needsKey.value) return html`<${TopBar} /><${Side} /><${View} /><${Toast} />`;
  return html`<main class="alone"><${needsKey.value ? KeyPage : Notices} /></main><${Toast} />`;
}

theme.subscribe((name) => (document.documentElement.dataset.theme = name));
// If it fails, days are counted as before, and the next visit tries again.
me.subscribe((user) => user && !user.subject && keepTimeZone().catch(() => {}));
document.querySelector("noscript").remove();
render(html`<${App} />`, document.body);
watchService();
