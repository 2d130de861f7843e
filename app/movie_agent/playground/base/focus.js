// Where the keyboard is.

import { useRef, useState } from "../vendor/preact.js";

// A card's poster repeats the link of its title.
const LINKS = "a:not([aria-hidden])";

export const isTyping = ({ target }) => target.matches?.("textarea, select, input:not([type=range], [type=checkbox])");

// For a list that Tab enters once, and in which the arrow keys move. Spread `props` on it.
export function useRoving(count, first = 0) {
  const list = useRef();
  const [wanted, setActive] = useState(null);
  const active = Math.min(wanted ?? first, count - 1);
  const focus = (index) => list.current.children[index]?.querySelector(`${LINKS}, button`).focus();

  function onKeyDown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    const columns = getComputedStyle(list.current).gridTemplateColumns.split(" ").length;
    const at = indexOf(event.target);
    const targets = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns, Home: 0, End: count - 1 };
    if (!(event.key in targets)) return;
    event.preventDefault();
    focus(targets[event.key]);
  }

  const indexOf = (element) => [...list.current.children].findIndex((item) => item.contains(element));
  const props = { ref: list, onKeyDown, onfocusin: (event) => setActive(indexOf(event.target)) };
  return { list, active, focus, props, tabindex: (index) => (index === active ? 0 : -1) };
}

const linksTo = (href) => [...document.querySelectorAll(`main ${LINKS}`)].filter((link) => link.href === href);

// Gives a function that finds the focused link again, after its view has been drawn anew.
export function focusedLink() {
  const link = document.activeElement.closest("main .card")?.querySelector(LINKS) ?? document.activeElement;
  const place = linksTo(link.href).indexOf(link);
  const { href } = link;
  return () => linksTo(href)[place];
}
