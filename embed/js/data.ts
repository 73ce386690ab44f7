// These types mirror the engine's `host` and `player` modules.

/** The bytes of a `.storyworld` or a `.greenroom`, or the text of a `.greenroom`. */
export type WorldFile = Uint8Array | ArrayBuffer | string;

export interface Opened {
  title: string;
  errors: string[];
}

export interface Start {
  seed?: number;
  player?: "protagonist" | "nobody" | { actor: string };
  /** Whether `why` also gives the Options that were weighed. It makes the story slower. */
  explain?: boolean;
}

export type Until = "event" | "minute" | "choice";

/** A number, a truth, a name or a text, a list of names, or nobody. */
export type Value = number | boolean | string | string[] | null;

export interface Progress {
  status: "running" | "choice" | "over";
  minute: number;
  /** All that happened, whoever perceived it. */
  events: StoryEvent[];
  /** What the player perceived or was told. */
  passages: { event: number | null; text: string; tags: string[] }[];
  changes: { script: string; before: Value; after: Value }[];
  ending: string | null;
  ending_text: string | null;
}

export interface StoryEvent {
  id: number;
  minute: number;
  /** By the clock, if the world has one. */
  time: string | null;
  stage: string;
  subject: string;
  verb: string;
  words: string[];
  /** Whether it is lines of the Verb's conversation, and not the deed itself. */
  is_line: boolean;
  witnesses: string[];
  text: string;
  tags: string[];
}

export interface Choice {
  /** With none, she does nothing. */
  verb?: string | null;
  words?: string[];
  /** In a conversation, a choice's label or its text. */
  line?: string;
}

export interface Choices {
  prompt: string;
  can_go_back: boolean;
  /** Picking one that `has_more` leads to another menu. */
  entries: { text: string; has_more: boolean; choice: Choice }[];
}

export interface Why {
  text: string;
  origin:
    | "reply" | "habit" | "timetable" | "travel" | "conversation" | "effect" | "alarm" | "opening" | "ending" | "game";
  cause: number | null;
  role: string | null;
  options: {
    verb: string | null;
    words: string[];
    inclination: number | null;
    is_chosen: boolean;
    reads: Record<string, number>;
  }[];
}

export interface WasmExports {
  memory: WebAssembly.Memory;
  alloc_request(bytes: number): number;
  open_world(): number;
  handle_request(): number;
  reply_len(): number;
}

// The rest is for a `Playthrough`.

export type Prose = { text: string; emphasis: boolean; strong: boolean }[][];

export type Action = { pick: number } | "back" | "undo" | { restart: number };

export interface Page {
  cover: Cover;
  view: View;
  save: string;
  /** Why a save was not used, as the key of a label. */
  refusal: string | null;
  notice: string | null;
  /** Whether the save that was passed holds more than the story that goes on from it. */
  keep_old: boolean;
}

export interface Cover {
  title: string;
  byline: string | null;
  picture: string | null;
  blurb: Prose;
  playing: string | null;
  credits: Prose;
  endings: string[];
  allows_undo: boolean;
  labels: Record<string, string>;
}

export interface View {
  story: Block[];
  turn: number;
  scene: Surroundings | null;
  menu: Menu | null;
  journal: CardGroup[];
  accounts: Accounts | null;
  ending: Ending | null;
  can_undo: boolean;
}

export interface Ending {
  name: string | null;
  text: Prose;
  picture: string | null;
}

export interface Accounts {
  heading: string;
  by_time: string;
  by_person: string;
  entries: Account[];
  people: string[];
}

export interface Account {
  time: string;
  text: Prose;
  how: string;
  is_told: boolean;
  people: string[];
}

export interface Block {
  heading: string | null;
  time?: string;
  picture: string | null;
  sound: string | null;
  tags?: string[];
  prose: Prose;
  turn: number;
}

export interface Surroundings {
  place: Card;
  time?: string;
  sound: string | null;
  people: Card[];
  things: CardGroup[];
}

export interface CardGroup {
  heading: string;
  cards: Card[];
}

export interface Card {
  name: string;
  initial: string;
  description: Prose;
  picture: string | null;
  facts: string[];
  impressions: Impression[];
}

export interface Impression {
  low: string;
  high: string;
  tenths: number;
}

export interface Menu {
  prompt: Prose;
  can_go_back: boolean;
  entries: MenuEntry[];
  reminders: string[];
}

export interface MenuEntry {
  text: Prose;
  /** The part that differs from the other entries, if the prompt holds the rest. */
  word: string | null;
  has_more: boolean;
  is_pass: boolean;
}
