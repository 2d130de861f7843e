// Builds elements. Strings only ever become text nodes, so nothing that a user or a title says can be markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const label = (film) => (film.year ? `${film.title} (${film.year})` : film.title);

export const problem = (error) => h("p", { class: "error", role: "alert" }, error.message);

export function announce(text) {
  byId("announcer").textContent = text;
}

// An answer's text, with its **headings** in bold and its Wikipedia credit as a link.
export const prose = (text) =>
  text.split(/(^\*\*.+\*\*$|https:\/\/en\.wikipedia\.org\/[^\s)]+)/m).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("**") ? h("strong", {}, piece.slice(2, -2)) : h("a", { href: piece, target: "_blank" }, piece);
  });
