// What the server sends (see assistant/web/models.py), and what the parts of the page hand to each other.

export type Markup = unknown;

export interface Told {
  part: string;
  text: string;
  source: "llm" | "phrasebook" | "player";
  hint?: string | null;
  turned_down?: boolean;
  pitch?: number;
  reply?: number;
}

export interface Entry {
  step: number;
  said: string;
  text: string;
  facts: Record<string, unknown>;
  narrations: Told[];
  passages: { kind: string; text: string; leads: boolean; speaker: string }[];
}

/** What every game's board says that the game is waiting for. */
export interface Calls {
  calls: Record<string, string>;
  gm_call: string;
  /** The moves that have no story yet, with the characters whose players may tell each, and whether the GM may. */
  untold?: { step: number; tellers: string[]; gm: boolean; can_be_narrated: boolean }[];
}

/** A choice that the GM has put to one player, with the sentences of the buttons that answer it. */
export interface Handover {
  character: string;
  text: string;
  sentences: string[];
}

export interface Snapshot<State = { over: boolean; cast: object }, Board = unknown> {
  game: string;
  rules: string;
  row: number;
  title: string;
  banner: string;
  greeting: string;
  state: State;
  board: Board & Calls;
  ties: [string, string, string][];
  playable: string[];
  place: string;
  attempts: { who: string | null; doing: string }[];
  threads: string[];
  handovers: Handover[];
  entries: Entry[];
  /** People's own words that are out of the story, the latest first, with the step whose story they were. */
  cuttings: { text: string; replaced_in: number | null }[];
  /** The parts of the last ruling that a phone's buttons make needless. */
  asides: string[];
  last_step: number | null;
  latest: { row: number; text: string; kind: string } | null;
  writing: boolean;
}

export interface Reply {
  id?: number;
  said: string;
  outcome: "ruled" | "refused" | "unclear" | "talk";
  command: { move: string } | null;
  text: string;
  facts: {
    kept?: boolean;
    why?: string;
    last_step?: number;
    handover?: Handover;
    suggestions?: string[];
    rungs?: Record<string, string>;
  };
  options: string[];
  private: boolean;
  step: number | null;
  prompt?: string;
  draft?: string;
}

export interface Option {
  group: string;
  under: string;
  label: string;
  sentence: string;
  detail: string;
  warning: string;
  doubt: string;
  blank: string;
  /** What the blank starts with. Only the page gives it. */
  initial?: string;
  is_an_attempt: boolean;
  personal: boolean;
  any_time: boolean;
  asks_where: boolean;
  combines: boolean;
  about: string;
  barred: string;
}

export interface Moves {
  after: number;
  options: Option[];
  undo: string | null;
  redo: string | null;
}

/** What a sentence was meant for. */
export interface Aim {
  only_after?: number;
  about?: number;
  button?: { character: string; sentence: string };
}

export interface Speaker {
  seat: string;
  character?: string | null;
  as_player?: boolean;
}

/** One thing in the conversation. An exchange with no reply yet is waiting for it. */
export type Line = { key: string } & (
  | { kind: "ruling"; entry: Entry }
  | { kind: "told"; told: Told; entry: Entry }
  | { kind: "passage"; style: string; text: string; speaker: string }
  | { kind: "reversal"; text: string }
  | { kind: "offer"; told: Told }
  | { kind: "notice"; text: string }
  | { kind: "exchange"; said: string; reply?: Reply }
);

export type Say = (text: string, aim?: Aim) => Promise<Reply>;

/** What the editor is opened for. */
export interface Writing {
  title: string;
  label: string;
  /** The start of the sentence that the words end. */
  opening?: string;
  initial?: string;
  /** What leaving it means, if more than going back. */
  back?: string;
  aim?: Aim;
}

export interface Table {
  view: Snapshot;
  lines: Line[];
  narration: Told | null;
  speaker: Speaker;
  /** The reply goes into the conversation. */
  say: Say;
  /** The reply goes into the conversation unless it is a refusal, which is the caller's to show. */
  attempt: Say;
  /** The reply is the caller's to show. */
  ask: Say;
  heard: (reply: Reply) => void;
  /** Opens the editor. */
  write: (writing: Writing) => void;
}

/** A menu of moves, as they stand now, each in the place that it had when the menu was opened. */
export interface MenuProps {
  table: Table;
  name: string;
  character: string | null;
  options: Option[];
  /** The sentences that have been ruled since, if the menu stays open for several. */
  taken: string[];
  /** The one of them that is still the last move, and so can be tapped off. */
  undoable?: string;
  /** Makes the move, with more words at the end of its sentence. The GM may make it for a character. */
  pick: (option: Option, more?: string, mover?: string) => void;
  close: () => void;
}

/** A game's own part of the page: its board.js. */
export interface Board {
  mood(view: Snapshot): string;
  opening(view: Snapshot): string;
  /** The buttons that keep their places on a phone: each is a group, or the label of a move that has none. */
  dock(view: Snapshot): string[];
  /** Groups with a menu of their own making. One that is typed in, or changes its height, hangs from the top. */
  menus: Record<string, { Menu: (props: MenuProps) => Markup; hangs?: boolean }>;
  /** Groups that are reached only through those menus. */
  inMenus: string[];
  /** Characters that any player may play for now. */
  borrowed(view: Snapshot): string[];
  Stage(props: { view: Snapshot; story: Markup }): Markup;
  Scores(props: { view: Snapshot; name: string }): Markup;
  Sheet(props: { view: Snapshot; name: string }): Markup;
  /** What a phone keeps in view above the story. */
  Action(props: { view: Snapshot }): Markup;
}

export interface Switch {
  on: boolean;
  problem: string;
  toggle: () => void;
  dismiss: () => void;
}

export interface Microphone extends Switch {
  ready: boolean;
  meter: { current: HTMLMeterElement | null };
}

export interface ViewProps {
  table: Table;
  view: Snapshot;
  board: Board;
  gm: boolean;
  canInvite: boolean;
  views: [string, { name: string; about: string }][];
  character: string | null;
  play: (name: string) => void;
}
