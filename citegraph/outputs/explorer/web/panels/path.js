// Choosing a second work, and the chains of citations that join the two.
import { workButton } from "../badges.js";
import { works } from "../data.js";
import { button, byId, fill, growingList, h, text } from "../dom.js";
import { byline, count, shortTitle } from "../format.js";
import { CHAINS_SHOWN, countChains } from "../paths.js";
import { search } from "../search.js";
import { go, inSight, PHONE } from "../view.js";
import { citationOf, citationEvidence } from "./citations.js";
import { note, section, title } from "./parts.js";

const OFFERS = 5;

/** @param {number} from */
function showChooser(from) {
  const offers = h("div");
  const label = "The other work: title, author or id";
  const box = h("input", { type: "text", placeholder: label, "aria-label": label, maxlength: 500 });
  /** @param {number} id */
  const offer = (id) =>
    button(
      "work-link",
      () =>
        go({
          path: works[id].key,
          focus: "",
          at: "",
          ...inSight("map"),
          ...(PHONE.matches && { folded: "" }),
        }),
      text(works[id].title, "title"),
      h("span", { class: "facts" }, byline(works[id])),
    );
  box.addEventListener("input", () => {
    const query = box.value.trim();
    const found = query ? search(query).found.filter((id) => id !== from) : [];
    fill(
      offers,
      found.slice(0, OFFERS).map(offer),
      query && !found.length && note("No work matches."),
    );
  });
  box.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && offers.querySelector("button")?.click(),
  );
  document.querySelector(".chooser")?.remove();
  byId("panel-title").after(h("div", { class: "chooser" }, box, offers));
  go({ folded: "" });
  box.focus();
}

/** @param {number} id */
export function pathButton(id) {
  const control = button("plain", () => showChooser(id), "Path to…");
  control.title = "Find the chain of citations between this work and another";
  return control;
}

/**
 * @param {number[]} chain from citing to cited
 * @param {number} number
 */
async function chainSection(chain, number) {
  const steps = chain.map(async (id, at) => [
    at > 0 &&
      h(
        "div",
        { class: "step" },
        citationEvidence(chain[at - 1], id, await citationOf(chain[at - 1], id), true),
      ),
    workButton(id),
  ]);
  return section(`Chain ${number + 1}`, undefined, await Promise.all(steps));
}

/**
 * @param {string} heading
 * @param {number[]} ids
 */
async function sharedSection(heading, ids) {
  return (
    ids.length > 0 && section(heading, ids.length, await growingList(ids, (id) => workButton(id)))
  );
}

/**
 * @param {Connection} connection
 * @returns {Promise<Panel>}
 */
export async function pathPanel({ ends, chains, citers, references }) {
  const [first, second] = ends.map((id) => shortTitle(works[id].title, 40));
  const joined = citers.length + references.length > 0;
  return {
    kind: "Path",
    actions: button("plain", () => go({ path: "", at: "" }), "Back to the work"),
    body: [
      title(`${first} and ${second}`),
      note(
        chains.length
          ? `The shortest way takes ${count(chains[0].length - 1, "citation")}, by ${countChains(chains)}.`
          : `No chain of citations leads from either to the other${joined ? "" : ", and they share no citer or reference"}.`,
        " Only included papers cite anything here.",
      ),
      chains.length > 0 &&
        (await growingList([...chains.keys()], (at) => chainSection(chains[at], at), CHAINS_SHOWN)),
      await sharedSection("Papers that cite both", citers),
      await sharedSection("Works that both cite", references),
    ],
  };
}
