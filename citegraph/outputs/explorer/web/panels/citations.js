// A work's neighbours: who cites it and why, what it cites, and what goes with it.
import { badge, workButton } from "../badges.js";
import { append, citedBy, citersOf, detailsOf, index, roleOf, works } from "../data.js";
import { bar, button, growingList, h, paragraph, text } from "../dom.js";
import { count, number, shareOf, words } from "../format.js";
import { ROLE_HEADINGS, stanceOf } from "../roles.js";
import { listOnly } from "../view.js";
import { corrected, note, section } from "./parts.js";

const MOST_RELATED = 6;
const FAMOUS = 10; // citers
const LEAST_FULL_BAR = 0.1;

/**
 * @param {number} citing
 * @param {number} cited
 */
export async function citationOf(citing, cited) {
  const { citers = [] } = await detailsOf(cited);
  return citers.find(({ work }) => work === citing);
}

/**
 * The note behind a citation, and anything that casts doubt on it.
 * @param {number} citing
 * @param {number} cited
 * @param {Citation | undefined} citation
 * @param {boolean} withRole
 */
export function citationEvidence(citing, cited, citation, withRole = false) {
  if (!citation) return undefined;
  const { note: why, words: deciding, decision, mentions = [], origins, entry } = citation;
  const role = roleOf(citing, cited);
  const quote = paragraph(why, "quote");
  if (quote && deciding) quote.title = `The role was read from: ${deciding.join(", ")}`;
  const absent = mentions.length > 0 && mentions.every((mention) => mention[4] === false);
  return [
    withRole && badge(role ? words(role) : "Cites, role unknown", role ? stanceOf(role) : "unsure"),
    quote,
    decision && corrected("Role set", decision),
    absent &&
      h("p", { class: "alert" }, "The scan lists it, but the paper’s own reference list does not."),
    !mentions.length &&
      note(
        origins?.includes("text") ? "From its reference list" : "From Semantic Scholar",
        entry && [": ", text(entry.text)],
      ),
  ];
}

/**
 * @param {number} id
 * @param {Details} details
 */
export async function citersSection(id, { citers = [] }) {
  const { cited_by: all, cited_by_scans, key } = works[id];
  /** @type {Map<string, Citation[]>} */
  const byRole = new Map();
  for (const citation of citers) append(byRole, roleOf(citation.work, id), citation);
  /** @param {Citation} citation */
  const row = (citation) => [
    workButton(citation.work),
    citationEvidence(citation.work, id, citation),
  ];
  const groups = Object.entries(ROLE_HEADINGS).map(async ([role, heading]) => {
    const own = byRole.get(role);
    const tally = number(own?.length ?? 0);
    const size = role
      ? button("link tally", () => listOnly({ cites: key, role, work: key }), tally)
      : h("span", { class: "tally" }, tally);
    if (role) size.title = "List these papers";
    return (
      own && [
        h("h4", { class: `role ${stanceOf(role)}` }, heading, " ", size),
        await growingList(own, row, byRole.size > 1 ? 2 : 4),
      ]
    );
  });
  return section(
    "Cited by",
    all,
    all === 0 && note("No included paper cites it."),
    cited_by_scans !== undefined &&
      all > 0 &&
      note(
        `Scans list ${number(cited_by_scans)} of these; the rest are from whole bibliographies.`,
      ),
    citers.length < all && note(`This page holds ${number(citers.length)} of them.`),
    await Promise.all(groups),
    all > 1 &&
      button(
        "link",
        () => listOnly({ cites: key, compare: "1", folded: "" }),
        "Compare these papers with the rest",
      ),
  );
}

/** @param {Details} details */
export function trendSection({ trend }) {
  if (!trend?.years.length) return undefined;
  const highest = Math.max(...trend.years.map(([, citers, papers]) => citers / papers));
  const rows = trend.years.map(([year, citers, papers]) =>
    h(
      "li",
      { class: papers < index.small_sample ? "small" : undefined },
      h("span", {}, String(year)),
      bar(citers / papers / Math.max(highest, LEAST_FULL_BAR), "track"),
      h("span", {}, shareOf(citers, papers)),
    ),
  );
  return section(
    "Trend",
    undefined,
    note("The share of each year’s included papers that cite it."),
    h("ul", { class: "trend" }, rows),
    note(
      trend.notes.join(" "),
      trend.years.some(([, , papers]) => papers < index.small_sample) &&
        ` A pale bar rests on fewer than ${index.small_sample} papers.`,
    ),
  );
}

/** @param {number} id */
export async function citesSection(id) {
  /** @param {number} cited */
  const row = async (cited) => [
    workButton(cited),
    citationEvidence(id, cited, await citationOf(id, cited), Boolean(roleOf(id, cited))),
  ];
  return section(
    "Cites",
    citedBy(id).length,
    note(
      index.wording.references,
      works.length < index.counts.works && " This page holds only the most cited works.",
    ),
    await growingList(citedBy(id), row, 4),
  );
}

/**
 * The works that are met most often beside this one, and how often.
 * @param {number} id
 * @param {number[][]} groups
 * @param {(other: number) => number} byChance meetings that do not count in the order
 * @returns {Related[]}
 */
function mostShared(id, groups, byChance) {
  /** @type {Map<number, number>} */
  const shared = new Map();
  for (const group of groups) {
    for (const other of group) if (other !== id) shared.set(other, (shared.get(other) ?? 0) + 1);
  }
  /** @type {(related: Related) => number} */
  const beyond = ([other, times]) => times - byChance(other);
  return [...shared]
    .sort((a, b) => beyond(b) - beyond(a) || b[1] - a[1] || a[0] - b[0])
    .slice(0, MOST_RELATED);
}

/** @param {number} id */
export async function relatedSection(id) {
  const together = mostShared(id, citersOf(id).map(citedBy), (other) =>
    works[other].cited_by < FAMOUS
      ? 0
      : Math.floor((works[id].cited_by * works[other].cited_by) / index.counts.papers),
  );
  const coupled = mostShared(id, citedBy(id).map(citersOf), () => 0);
  if (!together.length && !coupled.length) return undefined;
  /** @type {(heading: string, related: Related[], remark: (n: number) => string) => Promise<Child>} */
  const group = async (heading, related, remark) =>
    related.length > 0 && [
      h("h4", {}, heading),
      await growingList(related, ([other, shared]) => workButton(other, remark(shared)), 3),
    ];
  return section(
    "Related works",
    undefined,
    works.length < index.counts.works && note("Counted among the works that this page holds."),
    await group("Cited together with it", together, (n) => `together in ${count(n, "paper")}`),
    await group("Citing the same works", coupled, (n) => `${count(n, "reference")} in common`),
  );
}
