// One exchange on the page, filled in as its events arrive.

import { cards } from "./cards.js";
import { h, problem, prose } from "./dom.js";
import { how } from "./how.js";

const call = ({ tool, args }) => `${tool}(${Object.entries(args).map(([name, value]) => `${name}: ${value}`).join(", ")})`;

export class TurnView {
  constructor(message) {
    this.plan = h("ol", { class: "plan", "aria-label": "Plan" });
    this.steps = h("ol", { class: "steps", "aria-label": "Steps" });
    this.answer = h("p", { class: "answer" });
    this.element = h("article", { class: "turn", "aria-busy": "true" },
      h("p", { class: "question" }, message), this.plan, this.steps, this.answer);
  }

  show(name, data) {
    if (name === "plan") this.plan.replaceChildren(...data.steps.map((step) => h("li", { "data-status": step.status }, step.question)));
    if (name === "action") this.steps.append(h("li", { "data-status": "running" }, call(data)));
    if (name === "observation") this.steps.lastChild.dataset.status = data.result.status;
    if (name === "token") this.answer.append(data.text);
  }

  finish(reply, load, ask) {
    // A recommendation's lines stand on its cards, and need not be read twice.
    const onCards = (line) => reply.movies.some((film) => film.reason && line.startsWith("- ") && line.endsWith(film.reason));
    this.answer.replaceChildren(...prose(reply.answer.split("\n").filter((line) => !onCards(line)).join("\n")));
    const options = reply.options?.map(({ label }) => h("button", { onclick: () => ask(label) }, label));
    this.end(options && h("div", { class: "options" }, options), cards(reply.movies), how(reply, load, ask));
  }

  fail(error, retry) {
    const again = h("button", { onclick: () => retry(this.element) }, "Retry");
    this.end(error.name === "AbortError" ? h("p", { class: "muted" }, "Stopped.") : problem(error), again);
  }

  end(...parts) {
    this.element.append(...parts.filter(Boolean));
    this.element.setAttribute("aria-busy", "false");
  }
}
