// What the integration's commands and actions return. Times are Unix seconds unless they are text.

export type Level = string | number;
export type Outcome = Record<string, Level | null>;
export type Mode = "watch" | "suggest" | "act";
export type Origin = "person" | "druthers" | "automation" | "device" | "unknown";
export type Span = [start: number, end: number];

export interface Option {
  value: string;
  text: string;
}

export interface Control {
  id: string;
  name: string;
  options: Option[];
  scale: { low: number; high: number; step: number; unit: string } | null;
}

export interface Move {
  control: string;
  from: Level | null;
  to: Level | null;
}

export interface Choice extends Move {
  status: "moved" | "already" | "held" | "limited" | "no_evidence";
  reason: string;
  held_until?: string;
}

export interface Limit {
  name: string;
  sentence: string;
  in_force: boolean;
  suspended_until: number | null;
}

/** A test, as a model document spells it. Only what the editor can change is listed. */
export interface Test {
  not?: Test;
  above?: number;
  below?: number;
  after?: string;
  before?: string;
}

export interface Habit {
  id: string;
  control: string;
  sentence: string;
  when: Test[];
  phrases: string[];
  order: (Level | Level[])[];
  record: { overrides: number; days: number; kept: number; undone: number; evidence: number };
  suspended: boolean;
  /** Only a hunch has this. */
  seen?: { days: number; out_of: number };
}

export interface Score {
  changes: number;
  by_hand: number;
  saved: number;
  wrong: number;
}

export interface Room {
  id: string;
  mode: Mode;
  mode_entity: string | null;
  learning: boolean;
  revision: string;
  controls: Control[];
  choices: Choice[];
  limits: Limit[];
  problems: string[];
  suggestions: { suggestion: string; message: string }[];
  preferences: string[];
  habits: Habit[];
  hunches: Habit[];
  scores: (Score & { start: number })[];
  last_week: Score & { days: number; justifies_acting: boolean };
}

export interface Overview {
  rooms: { id: string; name: string }[];
  asked: string | null;
  room: Room | null;
}

export interface Change extends Omit<Move, "control"> {
  id: string;
  time: number;
  height: number | null;
  origin: Origin;
  by: string | null;
}

export interface Timeline {
  midnights: number[];
  end: number;
  has_earlier: boolean;
  gaps: Span[];
  tracks: Record<string, Change[]>;
}

export interface Row {
  when: string;
  reads: string[];
  tiers: string[][];
  unranked: string[];
  stated: boolean;
  decides: boolean;
}

export interface Table {
  control: string;
  levels: string[];
  rows: Row[];
}

export interface Net {
  tables: Table[];
  names: Record<string, string>;
}

export interface Source {
  source: string;
  name: string;
  now: string;
  unit: string | null;
  options: Option[];
}

export interface Question {
  id: string;
  a: Outcome;
  b: Outcome;
  context: Record<string, Level>;
  phrases: string[];
  daylight: boolean | null;
}

export interface LastMove {
  running: boolean;
  move: {
    time: number;
    name: string;
    level: string;
    deed: string | null;
    may_undo: boolean;
  } | null;
}
