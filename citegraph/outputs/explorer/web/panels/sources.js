// Where a work's record comes from: its status, spellings, scans and files.
import { append, ONLY_SCANS, topicLabel } from "../data.js";
import { growingList, h, paragraph, text, webLink } from "../dom.js";
import { count, words } from "../format.js";
import { answerWord } from "../verdicts.js";
import { corrected, foldout, note, section } from "./parts.js";

/** @type {Record<string, {label: string, meaning: string}>} */
export const STATUSES = {
  verified: {
    label: "Verified",
    meaning: "A registry or catalogue confirmed the id that your files gave.",
  },
  "found-by-title": {
    label: "Found by title",
    meaning: "A registry or catalogue had a record that matches the title.",
  },
  "not-found": {
    label: "Not found",
    meaning: "The registries were asked, and had no matching record.",
  },
  ambiguous: { label: "Ambiguous", meaning: "Several records fit, so none was chosen." },
  "not-asked": {
    label: "Not looked up",
    meaning: "Ids are as your files gave them, and a retraction would not be known.",
  },
};

/** @param {ScanSource} scan */
function scanLine({ file, version, spelling, rater }) {
  return [
    text(file, "file"),
    version > 0 && ` (scan version ${version})`,
    rater && [", by ", text(rater)],
    spelling && [", titled “", text(spelling), "”"],
  ];
}

/** @param {Appraisal} appraisal */
function scans({ scan, superseded, borrowed, added, disagreements, paper_type }) {
  const files = new Map([scan, ...superseded].map(({ id, file }) => [id, file]));
  /** @param {Disagreement} disagreement */
  const row = ({ question, answers }) => [
    paragraph(words(question)),
    answers.map(([id, passed]) =>
      note(answerWord(passed, !scan.version), " in ", text(files.get(id) ?? id, "file")),
    ),
  ];
  const [own, others] = scan.version ? ["scan", "Superseded scans"] : ["source", "Other sources"];
  return [
    h("h4", {}, `Its ${own}`),
    note(scanLine(scan), paper_type && [". Paper type: ", text(paper_type)]),
    superseded.length > 0 && [
      h("h4", {}, others),
      superseded.map((other) => note(scanLine(other))),
      note("Their citations count, and their checklists are evidence for the verdict."),
      Object.entries(borrowed).map(([part, id]) =>
        note(`${words(part)} from `, text(files.get(id) ?? id, "file")),
      ),
      Object.entries(added).map(([part, ids]) =>
        ids.map((id) => note(`${words(part)} also from `, text(files.get(id) ?? id, "file"))),
      ),
    ],
    disagreements.length > 0 &&
      foldout(`The ${own}s disagree on ${count(disagreements.length, "question")}`, () =>
        growingList(disagreements, row),
      ),
  ];
}

/**
 * @param {Work} work
 * @param {Details} details
 */
async function spellings(work, { citers = [] }) {
  /** @type {Map<string, Mention[]>} */
  const written = new Map();
  for (const mention of citers.flatMap(({ mentions = [] }) => mentions)) {
    append(written, mention[2] || work.title, mention);
  }
  /** @param {Mention} mention */
  const where = ([file, position, , reason, listed]) =>
    note(
      text(file, "file"),
      ONLY_SCANS ? ` cited_papers[${position}]: ` : `, reference ${position + 1}: `,
      text(reason),
      listed !== null && ` (${listed ? "in" : "not in"} the paper’s own reference list)`,
    );
  const rows = [...written].sort((a, b) => b[1].length - a[1].length);
  return (
    rows.length > 0 && [
      h("h4", {}, rows.length > 1 ? `Merged from ${rows.length} spellings` : "Cited as"),
      await growingList(rows, ([title, mentions]) =>
        foldout(
          h(
            "span",
            {},
            text(title),
            h("span", { class: "tally" }, ` ${count(mentions.length, "reference")}`),
          ),
          () => growingList(mentions, where),
        ),
      ),
    ]
  );
}

/** @param {WorkTopics} topics */
function topicReasons({ labels = [], original = [], decision }) {
  const before = original.map(({ topic }) => topicLabel(topic)).join(", ") || "none";
  return (
    (labels.length > 0 || decision) && [
      h("h4", {}, "Why these topics"),
      labels.map(({ topic, reason }) =>
        note(h("strong", {}, topicLabel(topic)), reason && [": ", text(reason)]),
      ),
      decision && corrected(`Were: ${before}. Set`, decision),
    ]
  );
}

/**
 * @param {Work} work
 * @param {Details} details
 */
export async function sourcesSection(work, details) {
  const { label, meaning } = STATUSES[work.status];
  const threads = details.appraisal?.threads ?? [];
  return section(
    "Sources",
    undefined,
    note(h("strong", {}, `${label}. `), meaning, " Metadata from ", text(work.source), "."),
    note("Key: ", text(work.key, "file")),
    details.appraisal && scans(details.appraisal),
    await spellings(work, details),
    topicReasons(details.topics),
    threads.length > 0 && h("h4", {}, "Discussed on Hacker News"),
    threads.map(({ title, url = "", points = 0 }) =>
      note(webLink(url, title), ` (${count(points, "point")})`),
    ),
  );
}
