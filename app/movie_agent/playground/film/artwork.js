// A drawn cover for a film with no poster. Its genres offer colours and motifs, and its id picks among them.

import { html } from "../vendor/preact.js";

const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

// On a field of 200 by 300, above the title. `x` is somewhere near the middle.
const MOTIFS = {
  sunset: (x) => html`
    <circle class="bright" cx=${x} cy="112" r="58" />
    ${times(5, (n) => html`<rect class="ground" y=${116 + n * 12} width="200" height=${2 + n * 2} />`)}`,
  rings: (x) => html`
    ${times(5, (n) => html`<circle class="line" cx=${x} cy="96" r=${32 + n * 19} stroke-width=${9 - n * 1.7} />`)}
    <circle class="bright" cx=${x} cy="96" r="17" />`,
  peaks: (x) => html`
    <circle class="bright" cx=${200 - x} cy="66" r="30" />
    <path class="soft" d=${`M-40 210L${x - 30} 76L230 210z`} />
    <path class="deep" d=${`M-10 230L${x + 50} 112L270 220V300H-10z`} />`,
  orbit: (x) => html`
    ${times(14, (n) => html`<circle class="bright" cx=${(n * 73 + x) % 200} cy=${(n * 47) % 180} r=${0.7 + (n % 3) * 0.4} />`)}
    <circle class="soft" cx=${x} cy="98" r="46" />
    <path class="edge" d="M-44-13A84 17 0 1 0 44-13" transform=${`translate(${x} 98) rotate(-22)`} />`,
  beam: (x) => html`
    <path class="soft" d=${`M${2 * x - 100} -20L10 160H190z`} opacity=".55" />
    <ellipse class="bright" cx="100" cy="160" rx="90" ry="13" />
    <path class="deep" d=${`M${x - 7} 162l2-34h10l2 34zM${x} 114a6 6 0 1 0 .1 0z`} />`,
  blinds: (x) => html`
    <circle class="bright" cx=${x} cy="92" r="52" />
    ${times(8, (n) => html`<path class="soft" d=${`M0 ${n * 22}l200-44v11l-200 44z`} />`)}`,
  skyline: (x) => html`
    <circle class="bright" cx=${x} cy="78" r="44" />
    ${times(8, (n) => html`<rect class="soft" x=${n * 27 - 10} y=${84 + ((n * 37 + x) % 50)} width="21" height="100" />`)}
    ${times(7, (n) => html`<rect class="deep" x=${n * 29} y=${122 + ((n * 53 + x) % 44)} width="30" height="180" />`)}`,
  rays: (x) => html`
    ${times(12, (n) => html`<path class="soft" d="M0 0L-30-260H30z" transform=${`translate(${x} 94) rotate(${n * 30})`} opacity=".6" />`)}
    <circle class="bright" cx=${x} cy="94" r="32" />`,
  pair: (x) => html`
    <circle class="soft" cx=${x - 26} cy="88" r="50" />
    <circle class="bright" cx=${x + 26} cy="108" r="50" opacity=".8" />`,
  confetti: (x) => times(12, (n) => html`
    <circle class=${(n * 7 + x) % 3 ? "soft" : "bright"} cx=${34 + (n % 4) * 44} cy=${46 + Math.floor(n / 4) * 46} r=${9 + ((n * 5 + x) % 13)} />`),
  arches: (x) => times(4, (n) => html`
    <path class=${n === 3 ? "bright" : "soft"} opacity=${0.25 + n * 0.25}
      d=${`M${x - 74 + n * 18} 176V102a${74 - n * 18} ${74 - n * 18} 0 0 1 ${148 - n * 36} 0V176z`} />`),
  waves: (x) => html`
    <circle class="bright" cx=${x} cy="76" r="34" />
    ${times(3, (n) => html`
      <path class=${n === 2 ? "deep" : "soft"} opacity=${0.5 + n * 0.25}
        d=${`M${-n * 35 - x / 4} ${102 + n * 26}q40-26 80 0t80 0 80 0 80 0V300H-120z`} />`)}`,
};

// [genre, the hue of the ground, the hue of the light, motifs]. A film draws on the first three of its genres here.
const LOOKS = [
  ["Horror", 20, 35, ["rings", "beam", "peaks"]],
  ["Western", 50, 80, ["sunset", "peaks"]],
  ["Animation", 235, 90, ["confetti", "waves", "rays"]],
  ["Sci-Fi", 270, 190, ["orbit", "sunset", "rings", "beam"]],
  ["Film-Noir", 250, 95, ["blinds", "beam"]],
  ["War", 130, 70, ["peaks", "sunset"]],
  ["Musical", 330, 85, ["beam", "rays"]],
  ["Fantasy", 305, 95, ["peaks", "arches", "waves"]],
  ["Crime", 245, 45, ["skyline", "blinds", "beam"]],
  ["Romance", 0, 50, ["pair", "waves", "arches"]],
  ["Comedy", 45, 95, ["confetti", "rays", "pair"]],
  ["Adventure", 175, 85, ["peaks", "waves", "sunset"]],
  ["Action", 30, 70, ["rays", "skyline", "sunset"]],
  ["Thriller", 205, 40, ["rings", "blinds", "beam", "skyline", "waves"]],
  ["Mystery", 285, 100, ["rings", "arches"]],
];
const PLAIN = ["", 215, 70, ["arches", "waves", "pair", "sunset"]];

const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619) >>> 0, 2166136261);

// In hundredths of the cover's width: the longest word must fit on a line, and the whole on about four.
function titleSize(title) {
  const longest = Math.max(...title.split(/[\s-]/).map((word) => word.length));
  return Math.max(7, Math.min(17, 135 / longest, 62 / Math.sqrt(title.length)));
}

export function Artwork({ film }) {
  const roll = (what, sides) => (hash(`${what} ${film.id} ${film.title}`) >>> 8) % sides;
  const pick = (what, choices) => choices[roll(what, choices.length)];
  const fitting = LOOKS.filter(([genre]) => film.genres?.includes(genre)).slice(0, 3);
  const looks = fitting.length ? fitting : [PLAIN];
  const [, ground, light] = pick("colours", looks);
  const motif = MOTIFS[pick("motif", [...new Set(looks.flatMap(([, , , motifs]) => motifs))])];
  const style = { "--hue": ground - 25 + roll("hue", 50), "--light": light - 15 + roll("light", 30), "--size": titleSize(film.title) };
  return html`
    <span class="artwork" style=${style} data-title=${film.title}>
      <svg viewBox="0 0 200 300">${motif(78 + roll("place", 45))}</svg>
    </span>`;
}
