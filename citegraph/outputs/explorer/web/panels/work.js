// A work's panel.
import { badge, isRetracted } from "../badges.js";
import { citedBy, detailsOf, index, PAPER, topicLabel, works } from "../data.js";
import { button, h, paragraph, text, webLink } from "../dom.js";
import { count, listNames, words } from "../format.js";
import { MEASURES } from "../measures.js";
import { listOnly } from "../view.js";
import { checklistSection, claimsSection, flagsSection } from "./appraisal.js";
import { citersSection, citesSection, relatedSection, trendSection } from "./citations.js";
import { focusButton, foldout, note, section, title } from "./parts.js";
import { pathButton } from "./path.js";
import { sourcesSection, STATUSES } from "./sources.js";
import { verdictSection } from "./verdict.js";

const MOST_AUTHORS = 8;

/** @param {string} id */
function inPath(id) {
  return id.split("/").map(encodeURIComponent).join("/");
}

/** @param {Work} work */
function links({ arxiv_id, doi, other_dois = [] }) {
  return [
    arxiv_id && webLink(`https://arxiv.org/abs/${inPath(arxiv_id)}`, `arXiv:${arxiv_id}`),
    [doi, ...other_dois].map((id) => id && webLink(`https://doi.org/${inPath(id)}`, `doi:${id}`)),
  ];
}

/** @param {Work} work */
function retractionAlert(work) {
  const { retraction, retraction_cleared: cleared } = work;
  const { retraction_date: date, retraction_notice: doi } = work;
  if (!retraction && !cleared) return undefined;
  const isInDoubt = work.status === "ambiguous";
  const said = isRetracted(work) ? `This work was ${retraction}` : words(retraction ?? "");
  return h(
    "p",
    { class: cleared ? "note" : "alert" },
    cleared ? text(`The mark ${cleared.replace(/\.$/, "")}.`) : h("strong", {}, `${said}.`),
    !cleared && isInDoubt && " This is said of its id, which may be another work's.",
    !cleared && " Its citations still count.",
    (date || doi) && [
      ` Notice: ${date ?? ""} `,
      doi && webLink(`https://doi.org/${inPath(doi)}`, `doi:${doi}`),
    ],
  );
}

/** @param {Work} work */
function heading(work) {
  const { authors = [], year } = work;
  const hidden = authors.length > MOST_AUTHORS ? ` and ${authors.length - MOST_AUTHORS} more` : "";
  const more = work.more_authors ? " et al." : hidden;
  const retracted = citedBy(work.id).filter((cited) => isRetracted(works[cited])).length;
  return [
    title(work.title),
    paragraph(listNames(authors.slice(0, MOST_AUTHORS)) + more, "authors"),
    h(
      "p",
      { class: "ids" },
      h("span", {}, text(work.venue), work.venue && year ? ", " : "", year ? String(year) : ""),
      links(work),
      badge(STATUSES[work.status].label),
    ),
    retractionAlert(work),
    retracted > 0 &&
      h("p", { class: "alert" }, `It cites ${count(retracted, "retracted or withdrawn work")}.`),
  ];
}

/**
 * @param {Work} work
 * @param {Details} details
 */
function aboutSection({ topics = [], community, methods = [] }, { abstract, appraisal }) {
  const place = community && index.communities[community];
  const tags = [
    ...topics.map((topic) => button("tag", () => listOnly({ topic }), text(topicLabel(topic)))),
    ...(place
      ? [
          button(
            "tag",
            () => listOnly({ community: String(community) }),
            "Community: ",
            text(place),
          ),
        ]
      : []),
    ...methods.map((method) => button("tag", () => listOnly({ method }), "Method: ", text(method))),
  ];
  if (!tags.length && !abstract && !appraisal?.findings) return undefined;
  return section(
    "About",
    undefined,
    paragraph(appraisal?.findings),
    abstract && foldout("Abstract", () => paragraph(abstract)),
    h("div", { class: "tags" }, tags),
  );
}

/** @param {Work} work */
function measuresSection(work) {
  const rows = MEASURES.map(({ label, meaning, of, write }) => {
    const value = of(work);
    const shown = value === undefined ? h("i", { class: "tally" }, "unknown") : write(value);
    return h("div", { title: meaning }, h("dt", {}, label), h("dd", {}, shown));
  });
  return section(
    "Measures",
    undefined,
    h("dl", { class: "measures" }, rows),
    index.credits.map((credit) => note(credit)),
  );
}

/**
 * @param {number} id
 * @returns {Promise<Panel>}
 */
export async function workPanel(id) {
  const work = works[id];
  const details = await detailsOf(id);
  const { appraisal } = details;
  return {
    kind: work.scanned ? words(PAPER) : "Cited work",
    actions: [pathButton(id), focusButton()],
    body: [heading(work), await verdictSection(work, appraisal), await citersSection(id, details)],
    later: () =>
      Promise.all([
        appraisal && flagsSection(appraisal, work),
        trendSection(details),
        aboutSection(work, details),
        appraisal && claimsSection(appraisal),
        appraisal && checklistSection(work, appraisal),
        appraisal && citesSection(id),
        relatedSection(id),
        measuresSection(work),
        sourcesSection(work, details),
      ]),
  };
}
