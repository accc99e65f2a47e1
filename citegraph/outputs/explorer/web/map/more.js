// The list that "and 4 more" opens over the map.
import { workButton } from "../badges.js";
import { button, byId, fill, growingList, text } from "../dom.js";
import { count, number } from "../format.js";
import { inSight, selectTheme } from "../view.js";
import { themeAt } from "./nodes.js";

const FIRST_ROWS = 25;

const dialog = /** @type {HTMLDialogElement} */ (byId("map-more"));

/** @param {number} id of a node */
function row(id) {
  const theme = themeAt(id);
  if (!theme) return workButton(id);
  return button(
    "work-link",
    () => selectTheme(theme.id, inSight("map")),
    text(theme.label, "title"),
  );
}

/** @param {More} more */
export async function showMore({ heading, ids }) {
  fill(byId("map-more-title"), `${heading}: ${number(ids.length)} more`);
  fill(byId("map-more-list"), await growingList(ids, row, FIRST_ROWS));
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Subfield[]} subfields those that had no room on the map
 * @param {(subfield: Subfield) => void} open
 */
export function showSubfields(subfields, open) {
  fill(byId("map-more-title"), `Sub-fields: ${number(subfields.length)} more`);
  const rows = subfields.map((subfield) => {
    const label = text(`${subfield.label}: ${count(subfield.members.length, "work")}`, "title");
    return button("work-link", () => open(subfield), label);
  });
  fill(byId("map-more-list"), rows);
  if (!dialog.open) dialog.showModal();
}

export function startMore() {
  // A touch ends in a click, which would land on the list that it has just opened.
  let pressed = false;
  dialog.addEventListener("pointerdown", () => (pressed = true));
  dialog.addEventListener("close", () => (pressed = false));
  dialog.addEventListener(
    "click",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.detail && !pressed) event.stopPropagation();
      else if (target === dialog || target.closest(".work-link, .tool")) dialog.close();
    },
    { capture: true },
  );
  // Escape closes this list alone, and not the panel too.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  addEventListener("hashchange", () => dialog.close());
}
