// A film's poster, over its drawn cover. An <img> cannot send the key, so the picture is fetched, once it is in view.

import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { request, segment } from "../base/api.js";
import { Artwork } from "./artwork.js";

// A browser has six connections to us. Slow posters must leave some for the chat.
const lanes = [Promise.resolve(), Promise.resolve(), Promise.resolve()];

function fetchPoster(id, signal) {
  const fetching = lanes.shift().then(async () => (await request(`films/${segment(id)}/poster`, { signal })).blob());
  const settled = fetching.catch(() => null);
  lanes.push(settled);
  return settled;
}

export function Poster({ film }) {
  const frame = useRef();
  const [picture, setPicture] = useState(null);

  useEffect(() => {
    if (!film.has_poster) return undefined;
    const leaving = new AbortController();
    const observer = new IntersectionObserver(async (sightings) => {
      if (!sightings.some((each) => each.isIntersecting)) return;
      observer.disconnect();
      const blob = await fetchPoster(film.id, leaving.signal);
      if (blob && !leaving.signal.aborted) setPicture(URL.createObjectURL(blob));
    }, { rootMargin: "300px" });
    observer.observe(frame.current);
    return () => {
      observer.disconnect();
      leaving.abort();
    };
  }, [film.id, film.has_poster]);
  useEffect(() => () => picture && URL.revokeObjectURL(picture), [picture]);

  return html`
    <span class="poster" ref=${frame} aria-hidden="true">
      <${Artwork} film=${film} />
      ${picture && html`<img src=${picture} alt="" onError=${() => setPicture(null)} />`}
    </span>`;
}
