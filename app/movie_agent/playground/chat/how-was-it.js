// Asks how the film was that the user settled on, from the next day on.

import { html } from "../vendor/preact.js";
import { to } from "../base/address.js";
import { mine, request } from "../base/api.js";
import { once } from "../base/controls.js";
import { useRead } from "../base/loading.js";
import { complain } from "../base/toast.js";
import { setListed, shelfVersion } from "../film/marks.js";
import { Poster } from "../film/poster.js";
import { Stars } from "../film/stars.js";

// An evening runs past midnight.
const DAY_BEGINS_MS = 5 * 3600 * 1000;

// As 2024-03-15, on the user's calendar.
const evening = (time) => new Date(time - DAY_BEGINS_MS).toLocaleDateString("sv");

async function close() {
  try {
    await request(mine("choice"), { method: "DELETE" });
    shelfVersion.value += 1;
  } catch (error) {
    complain("The question was not closed.", error);
  }
}

// With `thread`, only for a film that was chosen there.
export function HowWasIt({ thread }) {
  const { data: choice } = useRead(mine("choice"), shelfVersion.value);
  const day = choice && evening(Date.parse(choice.time));
  if (!choice || day >= evening(Date.now()) || (thread && thread !== choice.thread_id)) return null;
  const film = choice.movie;
  const postpone = async () => (await setListed(film, "watchlist", true)) && close();
  return html`
    <section class="how-was-it" aria-label="Your last film">
      <${Poster} film=${film} />
      <div>
        <h2>How was <a href=${to("film", film.id)}>${film.title}</a>?</h2>
        <${Stars} film=${film} seenOn=${day} />
      </div>
      <div class="chips">
        <button onClick=${once(postpone)}>Not yet: keep it for later</button>
        <button class="quiet" onClick=${once(close)}>Skip</button>
      </div>
    </section>`;
}
