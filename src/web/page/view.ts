// The JSON that the engine gives (src/web/output.h). All of its text is safe to show as text.

export type Tone = "good" | "bad" | "odd" | "current" | "path" | "plain";

export interface Item {
  name: string;
  title: string;
  summary: string;
}

export interface Setting {
  name: string;
  help: string;
  group: "main" | "minor" | "reading";
  flag: boolean;
  choices: string[];
}

export interface Menu {
  linkVersion: number;
  largestFile: number;
  settings: Setting[];
  policies: Item[];
  demos: Item[];
  files: string[];
  lessons: (Item & { minutes: number; own: boolean })[];
  topics: (Item & { policies: string[] })[];
}

/** How much there is room to draw. */
export interface Room {
  /** Only the script uses this: the width of a drawing. */
  width: number;
  columns: number;
  levels: number;
  boxes: number;
}

export interface Named {
  id: number;
  key: number;
  label: string;
  url: string;
}

export interface TreeNode extends Named {
  folded: string;
  columns: number;
  level: number;
  /** Indexes among the nodes; 0 for no child. */
  left: number;
  right: number;
  picked: boolean;
  tone: Tone;
}

export interface Picture {
  above: number;
  nodes: TreeNode[];
}

export interface Box {
  value: number;
  fill: number;
  collisions: number;
  probed: boolean;
}

export interface SharedCell {
  cell: number;
  value: number;
  count: number;
  owners: (Named & { evicted: boolean })[];
}

export interface Queued extends Named {
  mark: string;
  hand: boolean;
  victim: boolean;
  current: boolean;
  /** How many entries were left out just before this one. */
  skipped: number;
}

export interface Queue {
  name: string;
  ghosts: boolean;
  count: number;
  entries: Queued[];
}

export interface Lane {
  policy: string;
  shown: boolean;
  hits: number;
  ratio: string;
  outcomes: { outcome: string; differs: boolean }[];
}

export interface Turn extends Partial<Named> {
  number: string;
  word: string;
  tone: Tone;
  evicted: string;
  reason: string;
}

export interface Entry extends Named {
  visits: number;
  size: string;
  current: boolean;
  victim: boolean;
}

export interface Row {
  fields: string[];
  tone: Tone;
  /** The length of its bar. */
  amount: number | null;
}

/** What each kind of pane holds. */
export interface Bodies {
  tree: { exists: boolean; pictures: Picture[] };
  filter: { exists: false } | { exists: true; perBox: number; picked: number[]; boxes: Box[] };
  queues: { legend: string; story: string[]; queues: Queue[] };
  owners: { cells: SharedCell[] };
  entries: { count: number; entries: Entry[] };
  stats: { figures: [string, string][]; overTime: number[] };
  log: { turns: Turn[] };
  race: { lanes: Lane[] };
  trees: { trees: (Picture & { name: string; height: number })[] };
  table: { tables: Row[][]; notes: string[] };
  text: { lines: string[] };
}

export type Pane = {
  [Kind in keyof Bodies]: {
    kind: Kind;
    name: string;
    title: string;
    caption: string;
  } & Bodies[Kind];
}[keyof Bodies];

export interface Verdict {
  word: string;
  tone: Tone;
  url: string;
  note: string;
  sentences: string[];
  /** The step of the request that is shown, from 1; 0 for its result. */
  frame: number;
  frames: number;
}

export interface Pick {
  node?: Named & { cached: boolean; visits?: number; size?: string };
  cells: SharedCell[];
}

export interface Play {
  trace: string | null;
  at: number;
  length: number;
  lanes: number;
  found: boolean;
  inForce: Record<string, string>;
  warnings: string[];
}

export interface Place {
  step: number;
  reveal: boolean;
}

export interface Lesson {
  title: string;
  steps: number;
  /** Whether the last request can be taken apart. */
  hasSteps: boolean;
  place: Place;
  before?: Place;
  after?: Place;
  heading?: string;
  paragraphs?: string[];
  question?: { choices: string[]; keys: string; chosen: number; right?: number };
  score?: { asked: number; right: number };
}

export interface Question {
  prompt: string;
  hint: string;
  mark: string;
  answer: string;
  working: string[];
}

export interface Quiz {
  topic: string;
  title: string;
  policy: string | null;
  seed: string;
  text: string[];
  questions: Question[];
}

export interface View {
  busy?: number;
  list?: "lessons" | "topics";
  play?: Play;
  lesson?: Lesson;
  quiz?: Quiz;
  verdict?: Verdict;
  pick?: Pick;
  panes?: Pane[];
}
