// What the engine says, as src/web/output.h writes it.

/** Lines of HTML or SVG, in which the engine has escaped all that users wrote. */
export type Markup = string[];

export interface Item {
  name: string;
  title: string;
  summary: string;
}

export interface Setting {
  name: string;
  help: string;
  /** It is about how a file is read. */
  reads: boolean;
  flag: boolean;
  choices: string[];
}

export interface Menu {
  linkVersion: number;
  largestFile: number;
  settings: Setting[];
  policies: Item[];
  panes: Item[];
  demos: Item[];
  files: string[];
  lessons: (Item & { minutes: number; own: boolean })[];
  topics: (Item & { policies: string[] })[];
}

export interface Play {
  at: number;
  length: number;
  lanes: number;
  found: boolean;
  /** There is no trace, and so there are sites. */
  browses: boolean;
  /** The open page's URL, and the line that sums up its load. */
  page: string | null;
  load: string | null;
  canGoBack: boolean;
  canGoForward: boolean;
  sites: string[];
  /** The panes that have something to say unasked. */
  due: string[];
  notes: string[];
}

export interface Words {
  html: Markup;
  note: string;
}

export interface Scene {
  verdict?: Words;
  page?: Words;
  owners?: Words;
  /** The panes of the main picture. */
  pictures: string[];
  /** Of the last action. The last two are values of a link's "frame", where 0 is none. */
  steps: { count: number; before: number; after: number };
}

export interface Place {
  step: number;
  reveal: boolean;
}

export interface Lesson {
  title: string;
  steps: number;
  hasSteps: boolean;
  place: Place;
  before?: Place;
  after?: Place;
  heading?: string;
  words?: Markup;
  slider?: { name: string; least: number; most: number };
  question?: { choices: string[]; keys: string; chosen: number; right?: number; words?: Markup };
  score?: { asked: number; right: number };
}

export interface Question {
  number: number;
  prompt: string;
  hint: string;
  choices: string[];
  mark: string;
  answer: string;
  working: Markup;
}

export interface Quiz {
  topic: string;
  title: string;
  policy: string | null;
  seed: string;
  tasks: { title: string; html: Markup; questions: Question[] }[];
}

export interface View {
  busy?: number;
  tab?: string;
  play?: Play;
  lesson?: Lesson;
  quiz?: Quiz;
  scene?: Scene;
  inForce?: Record<string, string>;
}
