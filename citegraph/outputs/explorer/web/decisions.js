// Deciding doubtful matches and unsorted flags, and saving the decisions for the overrides file.
import { badge } from "./badges.js";
import { index, themeLabel, works } from "./data.js";
import { button, byId, fill, h, paragraph, text } from "./dom.js";
import { count, number, words } from "./format.js";
import { note } from "./panels/parts.js";
import { download } from "./save.js";
import { withStorage } from "./storage.js";
import { select } from "./view.js";

const STORED = `citegraph-decisions ${location.pathname}`;
const STORED_NAME = "citegraph-decider";
const USUAL_FILE = "overrides.yaml";

/** @type {Map<string, string>} each entry for the file, under the first entry that its question offers */
const decisions = new Map();
/** @type {Set<() => void>} */
const followers = new Set();

function changed() {
  withStorage(() => localStorage.setItem(STORED, JSON.stringify([...decisions])));
  for (const follow of followers) follow();
}

/**
 * @param {string} question
 * @param {string} entry nothing takes the decision back
 */
function decide(question, entry) {
  if (entry) decisions.set(question, entry);
  else decisions.delete(question);
  changed();
}

/** @param {() => void} react is run now, and after each decision */
function follow(react) {
  followers.add(react);
  react();
}

/**
 * A button that makes a decision, and takes it back when pressed again.
 * @type {(label: Child, question: string, entry: string) => HTMLElement}
 */
function choice(label, question, entry) {
  const isChosen = () => decisions.get(question) === entry;
  const control = button("plain", () => decide(question, isChosen() ? "" : entry), label);
  follow(() => control.setAttribute("aria-pressed", String(isChosen())));
  return control;
}

/** @param {Written} written */
export function asWritten({ title, facts = [], file, work }) {
  const cited = work !== null && `its work is cited by ${number(works[work].cited_by)}`;
  const parts = [
    text(title || "(no title)", "title whole"),
    facts.length > 0 && h("span", { class: "facts written" }, text(facts.join(" · "))),
    h("span", { class: "facts" }, text(file, "file"), cited && h("span", {}, cited)),
  ];
  return work === null ? h("p", {}, parts) : button("work-link", () => select(works[work]), parts);
}

/** @param {Doubt} doubt */
export function doubtRow({ kind, reason, merged, sides, same, different }) {
  return [
    note(badge(words(kind)), ` Now ${merged ? "one work" : "two works"}: `, text(reason)),
    h("div", { class: "sides" }, sides.map(asWritten)),
    h(
      "div",
      { class: "choices" },
      choice("Same work", same, same),
      choice("Different works", same, different),
    ),
  ];
}

/** @param {Unsorted} unsorted */
export function unsortedRow({ label, detail, theme, on, lines }) {
  /** @param {string} id */
  const entry = (id) => lines.replace(/^( {4}theme: ).*$/m, (_, name) => name + JSON.stringify(id));
  const others = index.themes.filter(({ id }) => id !== theme);
  /** @type {HTMLSelectElement} */
  const menu = h(
    "select",
    {
      "aria-label": "Another theme",
      oninput: () => decide(lines, menu.value && entry(menu.value)),
    },
    h("option", { value: "" }, "Another theme…"),
    others.map(({ id, label: name }) => h("option", { value: id }, name)),
  );
  follow(
    () => (menu.value = others.find(({ id }) => entry(id) === decisions.get(lines))?.id ?? ""),
  );
  return [
    h("p", { dir: "auto" }, h("strong", {}, label)),
    paragraph(detail, "quote"),
    asWritten({ ...on, facts: [] }),
    h(
      "div",
      { class: "choices" },
      choice(["It is “", text(themeLabel(theme)), "”"], lines, lines),
      menu,
    ),
  ];
}

/** @param {OverridesFile} file */
function whereItGoes({ name, entries }) {
  const place =
    name === USUAL_FILE
      ? "beside your `config.yaml`, or with none, in the folder where you run `citegraph build`"
      : "where your `overrides` setting or the option `--overrides` says";
  return note(
    "Nothing changes until you build again. The file ",
    text(name, "file"),
    ` belongs ${place}. `,
    entries
      ? `Yours had ${number(entries)} ${entries === 1 ? "entry" : "entries"} at this build. The download has those too, but no comments or later entries. To keep these, add`
      : "If you have such a file already, add",
    " the lines at its end, under `overrides:`, in line with its other entries.",
  );
}

/**
 * The lines are left selected, for browsers that refuse the clipboard.
 * @param {HTMLElement} shown
 */
function copyButton(shown) {
  const copy = async () => {
    shown.closest("details")?.setAttribute("open", "");
    getSelection()?.selectAllChildren(shown);
    const written = navigator.clipboard?.writeText(shown.textContent ?? "").then(() => true);
    fill(control, (await written?.catch(() => false)) ? "Copied" : "Selected for you to copy");
  };
  const control = button("plain", copy);
  follow(() => fill(control, "Copy the lines"));
  return control;
}

/**
 * Decisions outlast a reload, until a build no longer asks their question.
 * @param {Health} health
 */
function recall({ doubts, unsorted }) {
  const asked = new Set([
    ...doubts.first.map((d) => d.same),
    ...unsorted.first.map((u) => u.lines),
  ]);
  /** @type {[string, string][]} */
  const stored = JSON.parse(withStorage(() => localStorage.getItem(STORED)) || "[]");
  for (const [question, entry] of stored) if (asked.has(question)) decisions.set(question, entry);
}

/** @param {Health} health */
export function startDecisions(health) {
  recall(health);
  const { name, start } = health.overrides;
  const decider = h("input", {
    type: "text",
    placeholder: "Your name",
    "aria-label": "Your name",
    maxlength: 100,
  });
  decider.value = withStorage(() => localStorage.getItem(STORED_NAME)) || "";
  decider.addEventListener("input", () => {
    withStorage(() => localStorage.setItem(STORED_NAME, decider.value));
    changed();
  });
  const lines = () => {
    const by = decider.value.trim() && `    by: ${JSON.stringify(decider.value.trim())}\n`;
    return [...new Set(decisions.values())].map((entry) => `${entry}\n${by}`).join("");
  };
  const [tally, shown] = [h("strong", { role: "status" }), h("pre", { tabindex: 0 })];
  const place = whereItGoes(health.overrides);
  const save = () => {
    download(new Blob([start, lines()], { type: "application/yaml" }), name);
    place.scrollIntoView({ block: "nearest" });
  };
  const forget = () => {
    if (!confirm(`Forget your ${count(decisions.size, "decision")}?`)) return;
    decisions.clear();
    changed();
  };
  fill(
    byId("decisions"),
    h(
      "div",
      { class: "choices" },
      tally,
      decider,
      button("plain", save, "Download ", text(name)),
      copyButton(shown),
      button("link", forget, "Forget them"),
    ),
    place,
    h("details", {}, h("summary", {}, "The lines to add"), shown),
  );
  follow(() => {
    byId("decisions").hidden = !decisions.size;
    fill(tally, count(decisions.size, "decision"));
    fill(shown, lines());
  });
}
