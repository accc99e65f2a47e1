// The data that the Python side writes (the modules beside this folder), and the shapes
// that the scripts pass around. An optional field is one that the build leaves out when empty.

interface Index {
  format_version: number;
  version: string;
  counts: Record<
    | "scans"
    | "papers"
    | "references"
    | "works"
    | "citations"
    | "flags"
    | "files"
    | "excluded_scans",
    number
  >;
  weak_below: number;
  small_sample: number;
  fields: Field[];
  measures: string[];
  columns: { work: string[] } & Record<string, unknown[]>;
  roles: string[];
  reliance: string[];
  /** What must be said wherever Semantic Scholar's data shows, if the build has any. */
  credits: string[];
  communities: Record<number, string>;
  topics: Topic[];
  themes: Theme[];
  pairs: Pair[];
  lists: { id: string; label: string; works: number[]; notes: string[] }[];
  filters: Filter[];
  traits: Record<string, Trait>;
  absent_citers: [work: number, role: string, papers: number][];
  assessed: number;
  wording: { verdicts: Record<string, string> } & Record<
    "soundness" | "weak" | "sound" | "spread" | "unsorted" | "references" | "judges" | "records",
    string
  >;
}

type Rule = "any" | "none" | "at-least" | "at-most" | "in-span";
type Filter = { link: string; trait: string; rule: Rule; caption: string; label: string };
type Choice = { id: string; label: string; parent?: string; works?: number | null };

/** A work's values are `kinds[places[id]]`, which is null if they are unknown. */
type Trait = { kinds: (string[] | null)[]; places: number[]; choices: Choice[]; unknown?: string };

/** A field as citegraph/model/fields.py declares it. */
interface Field {
  id: keyof Work;
  label: string;
  meaning: string;
  format: string;
  separator: string;
  in_csv: boolean;
}

/** The fields that the scripts read by name. One that is unknown or empty is undefined. */
interface Work {
  id: number;
  key: string;
  title: string;
  scanned: boolean;
  cited_by: number;
  influential: boolean;
  status: string;
  source?: string;
  venue?: string;
  authors?: string[];
  more_authors?: true;
  year?: number;
  arxiv_id?: string;
  doi?: string;
  aliases?: string[];
  spellings?: string[];
  retraction?: string;
  retraction_date?: string;
  retraction_notice?: string;
  retraction_cleared?: string;
  topics?: string[];
  community?: number;
  passed?: number;
  applicable?: number;
  soundness?: number;
  soundness_low?: number;
  soundness_high?: number;
  verdict?: string;
  compared?: number;
  failed_questions?: string[];
  pass_rate?: number;
  partial?: number;
  raters?: string[];
  rated_twice?: number;
  disputed_answers?: number;
  unread_answers?: number;
  weak?: boolean;
  unsorted?: number;
  lacks_flags?: true;
  cited_by_scans?: number;
  other_dois?: string[];
  pages?: string[];
  themes?: string[];
  methods?: string[];
  cites?: number[];
  /** For each of `cites`, a place in the index's `roles`. */
  roles?: number[];
}

type Point = { x: number; y: number };
type Topic = { id: string; label: string; definition: string; parent: string; works: number };
type Tally = { passed: number; applicable: number; partial?: number };
/** A pass, a fail, 0.5 for a partial answer, or null where the question does not apply. */
type Credit = boolean | number | null;
type Share = { count: number; of: number; rate: number | null; interval: [number, number] | null };
type Pair = {
  first: string;
  second: string;
  both: number;
  expected: number;
  beyond_chance: boolean;
};
type Related = [work: number, shared: number];
type Decision = { by?: string; why?: string };

interface Theme {
  id: string;
  label: string;
  definition: string;
  group: string;
  papers: number;
  flagged: Share;
  failed: Share;
  years: (Share & { year: string })[];
  leans_on: Related[];
}

type Listing<T> = { total: number; first: T[] };
type Problem = Record<"file" | "kind" | "message" | "severity" | "remedy", string>;
type Written = { title: string; facts?: string[]; file: string; work: number | null };
type Remarked = [work: number, remark: string];

/** `same`, `different` and `lines` are entries for the overrides file. */
type Doubt = Record<"kind" | "reason" | "same" | "different", string> & {
  merged: boolean;
  sides: Written[];
};
type Unsorted = Record<"label" | "detail" | "theme" | "lines", string> & { on: Written };

/** `start` is the file's text with the `entries` that the build used. */
type OverridesFile = { name: string; entries: number; start: string };

interface Health {
  statuses: [status: string, works: number][];
  problems: Listing<Problem>;
  absent: Listing<Problem>;
  bibliographies: string;
  doubts: Listing<Doubt>;
  unsorted: Listing<Unsorted>;
  retraction_check: string;
  reliability: { rows: (string | number)[][]; notes: string[] };
  credits: string[];
  rejected_ids: Listing<{ id: string; reason: string; names: string; on: Written }>;
  exclusions: Listing<{ title: string; file: string; decision: Decision }>;
  retracted: Listing<Remarked>;
  rescanned: Listing<Remarked>;
  corrected: Listing<Remarked>;
  contested: Listing<Remarked>;
  disputed: Listing<Remarked>;
  joins: string;
  unjoined: Listing<Written>;
  overrides: OverridesFile;
}

interface Details {
  abstract?: string;
  topics: WorkTopics;
  citers?: Citation[];
  trend?: { years: [year: number, citers: number, papers: number][]; notes: string[] };
  appraisal?: Appraisal;
}

/** `work` is the citing paper. `origins` is left out where only a scan gives the citation. */
interface Citation {
  work: number;
  note?: string;
  mentions?: Mention[];
  words?: string[];
  decision?: Decision;
  origins?: string[];
  entry?: { text: string; file: string; method: string };
}

type Mention = [
  file: string,
  position: number,
  spelling: string,
  reason: string,
  inBibliography: boolean | null,
];
type TopicLabel = { topic: string; reason?: string };
type WorkTopics = { labels?: TopicLabel[]; original?: TopicLabel[]; decision?: Decision };
type ScanSource = { id: string; file: string; version: number; spelling: string; rater?: string };
type Disagreement = { question: string; answers: [scan: string, passed: Credit][] };
type Claim = { text: string; evidence?: string; support?: string; quotation?: Quotation };
type Correction = { original: Credit; decision: Decision };
type Answer = [
  question: string,
  passed: Credit,
  why: string,
  correction?: Correction | null,
  written?: string,
  quotation?: Quotation,
];
type Quotation = { text: string; page?: number };
type SortedFlag = [
  { label: string; detail?: string; struck?: Decision },
  { theme: string; sure?: boolean; second?: string; original?: string; decision?: Decision },
];

/** What a paper would get from the second rating in `file` alone. */
type Rating = Partial<Work> & { file: string; verdict: string };

interface Appraisal {
  scan: ScanSource;
  superseded: ScanSource[];
  borrowed: Record<string, string>;
  added: Record<string, string[]>;
  disagreements: Disagreement[];
  ratings: Rating[];
  paper_type: string;
  findings: string;
  categories: Record<string, Tally>;
  support: Record<string, number>;
  flags: SortedFlag[];
  claims: Claim[];
  answers: [category: string, answers: Answer[]][];
  justified: boolean;
  threads: { title: string; url?: string; points?: number }[];
}

/** The lists, and each string of answers, have an entry for each of the `papers`. */
interface ComparisonData {
  papers: number[];
  scores: (number | null)[];
  /** Soundness compares only between papers of one scale. */
  scales: (number | null)[];
  /** Places in `rater_errors`. */
  raters: (number | null)[];
  rater_errors: number[];
  causes: Record<string, unknown[]>;
  themes: [theme: string, questions: string[]][];
  /** A digit counts half passes, and a dash stands for no answer. */
  questions: [question: string, halves: string][];
  discovery_rate: number;
  left_out_notes: Record<string, string>;
  q_note: string;
  flag_caveat: string;
}

type Sides<T> = [group: T, rest: T];
type Effect = { size: number; interval?: [number, number]; p?: number };

/** `values` are those of the group and of the rest: scores, or 1 for yes, 0.5 for partly and 0 for no. */
interface Difference {
  kind: "soundness" | "theme" | "question";
  subject: string;
  values: number[][];
  effect?: Effect;
  q?: number;
}

// The view and the list.

/** Each part of the view by its name in the address, as view.js lists them. */
type View = Record<string, string>;
type Chosen = Partial<View>;
type Cell = string | number | boolean | undefined;
type Child = Node | string | false | 0 | null | undefined | Child[];
type Attributes = Record<string, Cell | Record<string, string> | (() => void)>;

/** `later` gives the sections further down, which are added once the top has been shown. */
type Panel = {
  kind: string;
  actions?: Child;
  body: Child;
  later?: () => Promise<(Node | undefined)[]>;
};

interface Search {
  /** The best come first. */
  found: number[];
  /** Nothing fits, and `show` would refuse these. */
  approximate?: boolean;
  /** The authors of a work whom the query names. */
  authorsOf?: (id: number) => string[];
  /** Whether the query is the first work's name, and fits it better than the other. */
  outdoes?: (id: number, other: number) => boolean;
}

/**
 * `hidden` counts the search's matches that the filters keep out. `best` is the match that Enter
 * opens, which may be one of those.
 */
type Results = {
  ids: number[];
  ranks: (number | undefined)[];
  hidden: number;
  best?: number;
  approximate?: boolean;
  authorsOf?: Search["authorsOf"];
};

interface Measure extends Field {
  of: (work: Work) => number | undefined;
  write: (value: number) => string;
}

// The map. An ink is the name of a colour in styles/theme.css.

type Pen = CanvasRenderingContext2D;
type Size = { width: number; height: number };
type Box = { left: number; right: number; top: number; bottom: number };
type Ellipse = Point & { rx: number; ry: number };
type Span = { start: number; end: number };
type Camera = Point & Size & { scale: number };
type Shape = "paper" | "work" | "theme";
type KeyEntry = { label: string; ink: string; shape?: Shape; link?: LinkKind; cross?: boolean };

/** With no `of`, a work has the colour of its sub-field. */
type Colouring = { of?: (work: Work) => string; key: KeyEntry[] };

type Stance = "relies" | "disputes" | "mentions" | "unexplained";
type LinkKind = Stance | "together" | "across" | "citation" | "reference" | "flagged";
type Link = { from: number; to: number; kind: LinkKind; weight?: number };
type LinkLook = { ink: string; opacity: number; width: number; arrow: number; dashes?: number[] };
type Neighbours = { centre: number; citing: number[]; cited: number[]; flagged: number[] };

/** With no chain between the `ends`, `citers` cite both and both cite `references`. */
type Connection = { ends: number[]; chains: number[][]; citers: number[]; references: number[] };

/** `filter` lists its works alone, where a filter can. */
/** `joined` are the sub-fields that had no room, and so share this one's region. */
type Subfield = {
  label: string;
  ink: string;
  members: number[];
  filter?: Partial<View>;
  joined?: Subfield[];
};

/** `numberOf` gives each work's place in `all`, or -1 if the work is not listed. */
type Subfields = { all: Subfield[]; numberOf: Int8Array };

type Stage = Size & Record<"radius" | "subfields" | "leaders" | "named" | "marked", number>;
type LayoutInput = {
  ids: number[];
  subfields: Subfields;
  stage: Stage;
  sizeOf: (id: number) => number;
};
type NodeBox = Point & Size & { id: number; lift: number };

/** In a column, `side` says whether the label goes to the left or the right. */
type Place = Point & { side?: -1 | 1; oneLine?: boolean };

/** The nodes that have no room on the map. */
type More = { heading: string; ids: number[] };
type Caption = Place & { text: string; ink: string; more?: More };
type Region = Ellipse & { subfield: Subfield };
type Band = { points: Point[]; ends: Subfield[]; citations: number; weight: number };

/** Places are within `size`. Before any zoom, `shown` nodes have a mark and `named` a label. */
interface Layout {
  size: Size;
  placeOf: (id: number) => Place | undefined;
  shown: number[];
  named: number[];
  linksAmong: (marked: number[]) => Link[];
  regions?: Region[];
  bands?: Band[];
  periods?: (Span & { label: string })[];
  lanes?: (Span & { subfield: Subfield })[];
  captions?: Caption[];
  inColumns?: boolean;
}

/** Its place is in pixels at a scale of 1, and its `size` runs from 0 to 1. */
type MapNode = Place & { id: number; size: number; shape: Shape; ink: string };

interface Scene {
  layout: Layout;
  /** What turns the layout's units into pixels. */
  stretch: Point;
  /** The most important come first. */
  nodes: MapNode[];
  /** The first works of the list, with their ranks. */
  leaders: Map<number, number | undefined>;
  /** The nodes that a selection or a search picks out. The others are dimmed. */
  lit?: Set<number>;
  around?: Neighbours;
  bySubfield: boolean;
}

/** A node as drawn, at a place on the screen. */
type Mark = Point & { node: MapNode; radius: number };
type Target = { id?: number; subfield?: Subfield; band?: Band; more?: More; box?: Box };
type LabelStyle = "heading" | "selected" | "leader" | "work" | "theme";
type Ruler = (line: string, style: LabelStyle, small?: boolean) => number;

/** It stands `dx`, `dy` pixels from its anchor. `callout` is where its line starts, if it has one. */
interface Label extends Target {
  anchor: Point;
  dx: number;
  dy: number;
  lines: string[];
  style: LabelStyle;
  ink: string;
  box: Box;
  callout?: number;
}

interface Plan {
  scene: Scene;
  marks: Map<number, Mark>;
  labels: Label[];
  links: Link[];
  dots: MapNode[];
  /** The map is so small that its type is smaller too. */
  small: boolean;
}

// As much of vis-network, which pyvis ships, as the page uses.

type VisNode = Point & { id: number };
type VisEdge = { id: string; from: number; to: number };

declare namespace vis {
  class DataSet<T extends { id: unknown }> {
    constructor(items: T[]);
    get(id: T["id"]): T | null;
    getIds(): T["id"][];
    add(items: T[]): void;
    update(items: T[]): void;
    remove(ids: T["id"][]): void;
  }

  class Network {
    constructor(
      container: HTMLElement,
      data: { nodes: DataSet<VisNode>; edges: DataSet<VisEdge> },
      options: object,
    );
    on(event: "beforeDrawing" | "afterDrawing", listener: (pen: Pen) => void): void;
    on(event: "click", listener: (click: { pointer: { DOM: Point } }) => void): void;
    on(event: "zoom" | "dragStart" | "dragEnd", listener: () => void): void;
    getScale(): number;
    getViewPosition(): Point;
    moveTo(camera: { position: Point; scale: number }): void;
    setSize(width: string, height: string): void;
    selectEdges(ids: string[]): void;
    emit(event: "_blockRedraw" | "_allowRedraw"): void;
    redraw(): void;
  }
}
