// The pieces that panels are made of.
import { button, fill, h, text } from "../dom.js";
import { number } from "../format.js";
import { activeFilters } from "../selection.js";
import { go, inSight, view } from "../view.js";

/**
 * @param {string} heading
 * @param {number | undefined} size
 * @param {Child[]} children
 */
export function section(heading, size, ...children) {
  const tally = size !== undefined && h("span", { class: "tally" }, number(size));
  return h("section", {}, h("h3", {}, heading, " ", tally), children);
}

/**
 * Content that is made only when the reader opens it.
 * @param {Child} summary
 * @param {() => Child | Promise<Child>} content
 */
export function foldout(summary, content) {
  const body = h("div");
  const details = h("details", {}, h("summary", {}, summary), body);
  details.addEventListener("toggle", async () => fill(body, await content()), { once: true });
  return details;
}

/**
 * One of citegraph's own messages, in which backticks enclose commands and names of settings.
 * @param {string} message
 */
export function withCode(message) {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/** @param {Child[]} children A scan's words come as nodes, and a plain string is our own. */
export function note(...children) {
  const parts = children.map((child) => (typeof child === "string" ? withCode(child) : child));
  return h("p", { class: "note" }, parts);
}

/**
 * @param {string} value
 * @param {string} label
 */
export function figure(value, label, hint = "") {
  return h(
    "div",
    { class: "figure", title: hint || undefined },
    h("strong", {}, value),
    " ",
    h("span", {}, label),
  );
}

/**
 * A correction, with who made it and why.
 * @param {string} what
 * @param {Decision} decision
 */
export function corrected(what, { by, why }) {
  return h(
    "p",
    { class: "corrected" },
    what,
    by && [" by ", text(by)],
    why ? [": ", text(why)] : ".",
  );
}

/** @param {string} words the panel's heading, which takes the keyboard's focus */
export function title(words) {
  return h("h2", { id: "panel-title", dir: "auto", tabindex: -1 }, words);
}

export function focusButton() {
  const toggle = () => {
    const isNarrowed = view.q.trim() || activeFilters(view).length > 0;
    const focus = isNarrowed ? "all" : "1";
    go(view.focus ? { focus: "", at: "" } : { ...inSight("map"), focus, at: "" });
  };
  const control = button("plain", toggle, "Focus");
  control.id = "focus";
  control.title = "Keep only its neighbours on the map";
  control.setAttribute("aria-pressed", String(Boolean(view.focus)));
  return control;
}
