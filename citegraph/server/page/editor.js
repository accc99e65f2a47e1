// The SPARQL editor: line numbers, colouring, and completion of terms, variables and keywords.

import {
  EditorState,
  EditorView,
  StreamLanguage,
  acceptCompletion,
  autocompletion,
  bracketMatching,
  classHighlighter,
  defaultKeymap,
  history,
  historyKeymap,
  keymap,
  lineNumbers,
  moveCompletionSelection,
  placeholder,
  sparql,
  syntaxHighlighting,
  tooltips,
} from "./vendor/codemirror.js";
import { knownTerms } from "./vocabulary.js";

const KEYWORDS = `
  ASK AVG BIND BOUND COALESCE CONCAT CONSTRUCT CONTAINS COUNT DESC DESCRIBE DISTINCT EXISTS FILTER
  GROUP GROUP_CONCAT HAVING LCASE LIMIT MAX MIN MINUS NOT OFFSET OPTIONAL ORDER PREFIX REGEX SAMPLE
  SELECT STR STRSTARTS SUM UNION VALUES WHERE`
  .trim()
  .split(/\s+/);

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
function completions(context) {
  const word = context.matchBefore(/[?$]\w*|\w+(:[\w:-]*)?/);
  const isProse = context.tokenBefore(["comment", "string"]) || context.matchBefore(/<[^\s>]*/);
  if (isProse || (!context.explicit && !/^[?$a-z]./i.test(word?.text ?? ""))) return null;
  const { from, text } = word ?? { from: context.pos, text: "" };
  if (/^[?$]/.test(text)) {
    const variables = [...context.state.doc.toString().matchAll(/[?$]\w+/g)];
    const others = new Set(variables.filter(({ index }) => index !== from).map(([name]) => name));
    return { from, options: [...others].map((label) => ({ label })) };
  }
  const terms = knownTerms().map((term) => ({
    label: term.name,
    detail: term.range,
    info: term.meaning || undefined,
  }));
  return { from, options: [...terms, ...KEYWORDS.map((label) => ({ label, boost: 1 }))] };
}

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {{onEdit(): void, onRun(): void}} listeners `onEdit` hears only of the user's changes
   */
  constructor(parent, { onEdit, onRun }) {
    const run = () => (onRun(), true);
    this.extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      placeholder("SELECT ?title { ?work dcterms:title ?title }"),
      StreamLanguage.define(sparql),
      syntaxHighlighting(classHighlighter),
      // Tab takes a suggestion. Enter takes one only after an arrow key, as it also ends lines.
      autocompletion({ override: [completions], icons: false, selectOnOpen: false }),
      tooltips({ parent: document.body }),
      keymap.of([
        { key: "Ctrl-Enter", run },
        { key: "Meta-Enter", run },
        { key: "Tab", run: acceptSuggestion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.cspNonce.of(document.querySelector("script")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": "SPARQL", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** The history starts anew, so that Undo cannot bring another query's text into this one. */
  set text(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /**
   * Write a word at the cursor, apart from its neighbours.
   * @param {string} word
   */
  insert(word) {
    const { state } = this.view;
    const { from } = state.selection.main;
    const gap = /[^\s/^|(]/.test(state.sliceDoc(Math.max(from - 1, 0), from)) ? " " : "";
    this.view.dispatch(state.replaceSelection(`${gap}${word} `), { scrollIntoView: true });
    this.view.focus();
  }
}

/**
 * Take the chosen suggestion, or else the first. With none on offer, Tab leaves the editor.
 * @param {EditorView} view
 */
function acceptSuggestion(view) {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}
