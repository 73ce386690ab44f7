// `PageData` mirrors `authoring/src/export/page.rs`.

type Prose = import("../js/data.js").Prose;
type Action = import("../js/data.js").Action;
type Reply = import("../js/data.js").Page;
type Ending = import("../js/data.js").Ending;
type Accounts = import("../js/data.js").Accounts;
type Account = import("../js/data.js").Account;
type Block = import("../js/data.js").Block;
type Surroundings = import("../js/data.js").Surroundings;
type CardGroup = import("../js/data.js").CardGroup;
type Card = import("../js/data.js").Card;
type Impression = import("../js/data.js").Impression;
type Menu = import("../js/data.js").Menu;
type MenuEntry = import("../js/data.js").MenuEntry;

type Child = Node | string | null | undefined | false;

interface PageData {
  title: string;
  /** What the world's saves are stored under. */
  identity: string;
  version: string;
  /** Width and height, by the names that the world uses. */
  picture_sizes: Record<string, [number, number]>;
  has_sounds: boolean;
  font: string | null;
  /** In bytes. */
  save_limit: number;
  /** The module, gzipped, in base 64. */
  engine: string;
}

/** What has just happened to the story. */
interface Change {
  kind: "turn" | "menu" | "undone" | "restarted" | "replaced";
  notice: string | null;
  /** A save that could not be used whole. */
  oldSave?: string;
}

interface KeptSave {
  key: string;
  /** Empty unless she named it. */
  name: string;
  time: number;
  choices: number;
  /** Whether it was kept only because she started again or loaded another. */
  isLeftBehind: boolean;
  save: string;
}
