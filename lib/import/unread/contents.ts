// What a JSON file holds, told with no knowledge of its format: its texts, its tool results and its counts of tokens.
import { tryParseJson } from '../json';
import { assembleStream, isEventStream } from '../streamed-reply';
import { isObject } from '../values';
import { kindOf, meaningOf, type Meaning } from './keys';

/** Where strings lie in a file: under one chain of keys, in records of one type. */
export interface Place {
  /** The last keys and types of the chain, for a message. */
  name: string;
  about: Meaning['about'];
  /** How many strings lie here, and the first few that differ. */
  count: number;
  examples: string[];
  /** Its strings that read as text, and that no earlier place holds. */
  texts: string[];
}

/** The counts of tokens that the records of one place give. */
export interface Tally {
  name: string;
  counts: Set<number>;
}

export interface Contents {
  places: Place[];
  tallies: Tally[];
  /** How many records or keys mark a turn of each. */
  turns: Record<'user' | 'agent', number>;
}

interface Node extends Place, Meaning {
  chain: string[];
  children: Map<string, Node>;
  /** Below a key of usage: the tally of the record that has the key. */
  tally: Tally | null;
  ownTally: Tally | null;
}

/** Shorter strings are mostly names, and those with no space ids, paths or encoded bytes. */
const SHORTEST_TEXT = 24;
const TEXT = /[\s\u0100-\uffff]/;
const JSON_TEXT = /^\s*[[{]\s*["{[]/;

const EXAMPLES = 5;
const SHOWN_KEYS = 3;
const DEEPEST = 40;

/** A value costs this much of the budget besides its characters. */
const VALUE_WEIGHT = 16;

/** Looks at the records in order, until it has seen about `budget` characters. */
export function contentsOf(records: Iterable<{ value: unknown }>, budget: number): Contents {
  const walk = new Walk(budget);
  for (const { value } of records) {
    walk.visit(value, walk.root, 0);
    if (walk.budget <= 0) break;
  }
  return walk.contents;
}

export const textLength = ({ places }: Contents): number =>
  places.reduce((sum, { texts }) => texts.reduce((total, text) => total + text.length, sum), 0);

class Walk {
  readonly contents: Contents = { places: [], tallies: [], turns: { user: 0, agent: 0 } };
  readonly root = createNode([], meaningOf('', null));
  private readonly seen = new Set<string>();

  constructor(public budget: number) {}

  visit(value: unknown, node: Node, depth: number): void {
    if (this.budget <= 0 || depth > DEEPEST || node.isAside) return;
    this.budget -= VALUE_WEIGHT;
    if (typeof value === 'string') this.visitString(value, node, depth);
    else if (typeof value === 'number') countTokens(value, node);
    else if (Array.isArray(value)) for (const element of value) this.visit(element, node, depth + 1);
    else if (isObject(value)) {
      const kind = kindOf(value);
      const parent = kind === null ? node : this.step(node, kind);
      for (const key in value) this.visit(value[key], this.step(parent, key), depth + 1);
    }
  }

  private step(parent: Node, key: string): Node {
    const node = parent.children.get(key) ?? this.addChild(parent, key);
    if (node.turn) this.contents.turns[node.turn]++;
    return node;
  }

  private addChild(parent: Node, key: string): Node {
    const node = createNode([...parent.chain.slice(1 - SHOWN_KEYS), key], meaningOf(key, parent));
    parent.children.set(key, node);
    if (!node.isLabel) this.contents.places.push(node);
    if (node.isUsage) node.tally = parent.tally ?? (parent.ownTally ??= this.addTally(node.name));
    return node;
  }

  private addTally(name: string): Tally {
    const tally = { name, counts: new Set<number>() };
    this.contents.tallies.push(tally);
    return tally;
  }

  private visitString(text: string, node: Node, depth: number): void {
    this.budget -= text.length;
    if (node.tally && /^\d{1,12}$/.test(text)) return countTokens(Number(text), node);
    // Requests repeat their history, and many formats hold a text twice.
    const mark = text.length > 200 ? `${text.length}${text.slice(0, 60)}${text.slice(-60)}` : text;
    const isNew = text.length >= SHORTEST_TEXT && !this.seen.has(mark);
    if (isNew) this.seen.add(mark);
    if (node.chain.at(-1) === 'body' && isEventStream(text))
      return this.visit(assembleStream(text).body, node, depth + 1);
    if (JSON_TEXT.test(text)) {
      const inner = isNew ? tryParseJson(text) : null;
      if (inner !== undefined) return this.visit(inner, node, depth + 1);
    }
    if (!/\S/.test(text)) return;
    node.count++;
    if (node.examples.length < EXAMPLES && !node.examples.includes(text)) node.examples.push(text);
    if (isNew && TEXT.test(text.slice(0, 200))) node.texts.push(text);
  }
}

function countTokens(count: number, { tally }: Node): void {
  if (Number.isInteger(count) && count > 0) tally?.counts.add(count);
}

function createNode(chain: string[], meaning: Meaning): Node {
  const name = chain.join('.').replaceAll('.[', '[');
  return {
    name,
    count: 0,
    examples: [],
    texts: [],
    chain,
    children: new Map(),
    tally: null,
    ownTally: null,
    ...meaning,
  };
}
