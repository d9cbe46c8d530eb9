// What passes between the page and the server. docs/programs.md describes each field.

interface Card {
  id: string;
  label: string;
  rank: string;
  suit?: string;
  wild: boolean;
  effect?: string;
}

interface Field {
  chosen: string;
  options: { id: string; label: string }[];
  typed: boolean;
  steps: boolean;
}

interface Item {
  id: string;
  label: string;
  enabled: boolean;
  move?: boolean;
  value?: string;
  description?: string;
  about?: string;
  card?: Card;
  suit?: string;
  cues?: string[];
  field?: Field;
  opens?: boolean;
}

interface Middle {
  turn: number;
  clockwise: boolean;
  top: Card;
  beneath: Card[];
  suit: string | null;
  penalty: number;
  stock: number;
}

interface Frame extends Middle {
  counts: number[];
}

interface Position extends Middle {
  round: number;
  players: { name: string; cards: number; score: number; here: boolean }[];
}

interface Captions {
  headline: string;
  round: string;
  piles: string;
  suits: Record<string, string>;
  names: string[];
  players: string[];
  ending: string[];
  standings: number[];
}

interface Figures {
  remarks: string[];
  columns?: string[];
  overall?: string[];
  caption?: string;
  rows?: string[][];
}

interface Invitation {
  text: string;
  qr: string[];
}

interface Note {
  message: string;
  event?: string;
}

interface Message extends Note {
  cues: string[];
  pan?: number;
  seat?: number;
  language?: string;
  table?: Frame | null;
  logged?: boolean;
}

interface GameScreen {
  screen: string;
  asks: string;
  title: string;
  prompt: string;
  items: Item[];
  depth: number;
  notes: Note[];
  focus?: string;
  position?: Position;
  captions?: Captions;
  figures?: Figures;
  invitation?: Invitation;
}

interface TableScreen extends GameScreen {
  position: Position;
  captions: Captions;
}

interface Sound {
  cues: number;
  stereo: boolean;
  rate: number;
  volume: number;
}

interface Update {
  screen: GameScreen;
  messages: Message[];
  moment: string;
  heard: string;
  busy: boolean;
  quiet: boolean;
  language: string;
  sound: Sound;
  words?: Record<string, string>;
  log?: Message[];
}

interface DoorAnswer {
  admitted: boolean;
  codes: boolean;
  why: string;
  language: string;
  words: Record<string, string>;
}

interface Order {
  choose?: string;
  value?: string;
  typed?: boolean;
  type?: string;
  key?: string;
}

type Act = (order: Order) => void;
