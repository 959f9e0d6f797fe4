/** Every key of the URL's fragment, with its type, default and lifetime. Any other key is a parameter of the model. */
import { type Codec, edits, flag, integer, list, number, oneOf, text, withDefault } from './codecs.ts';

export const MAX_TOP = 200;

const VIEWS = oneOf('recommend', 'data', 'propagation', 'topics', 'tensor', 'toy', 'lab', 'class');

/** The keys, grouped by how long their values last. */
const KEYS_BY_LIFETIME = {
  /** These say which collection is open. */
  address: { data: text, content: text, kept: text, project: text },

  /** These stay as they are when another collection is opened, and are not stored. */
  tab: { hidden: list, stage: oneOf('present', 'embed'), dials: list },

  /** These are stored with a collection, and a newly opened collection starts with them. */
  view: {
    view: withDefault(VIEWS, 'recommend'),
    lesson: text,
    model: withDefault(text, 'tfc'),
    compare: text,
    user: text,
    tag: text,
    hide: withDefault(oneOf('tagged', 'same-tag', 'none', 'by-anyone'), 'tagged'),
    top: withDefault(integer(1, MAX_TOP), 10),
    why: text,
    tagging: text,
    open: list,
    image: text,
    round: integer(0),
    word: text,
    iteration: integer(0),
    relevance: number(0, 1),
    part: withDefault(oneOf('cube', 'patterns', 'ranks', 'slice'), 'cube'),
    unfold: withDefault(integer(0, 3), 0),
    patterns: text,
    cube: oneOf('original', 'rebuilt'),
    step: withDefault(integer(0, 3), 3),
    with_tag: text,
    with_user: text,
    experiment: text,
    models: list,
    protocol: text,
    repeats: integer(1),
    measure: text,
    at: integer(1),
    sweep: text,
    values: text,
    second: text,
    second_values: text,
    pin: text,
    by: text,
    slice: text,
    under: withDefault(integer(0), 0),
    whose: withDefault(integer(0), 0),
  },

  /** These are stored with a collection, and mean nothing for another. */
  collection: {
    topic: integer(1),
    with_class: text,
    with_topic: integer(1),
    zoom: text,
    tag_zoom: text,
    outside: list,
  },

  /** The log of edits is the lasting copy of this key. */
  edits: { edits },

  /** These last only while they are on screen. */
  moment: {
    /** The id of a screen of the story. */
    story: text,
    tour: integer(0),
    /** Equal to `tour` in a URL that holds the stop's whole state. Otherwise the lesson supplies that state. */
    stop: integer(0),
    panel: text,
    picture: text,
    tagger: text,
    saved: text,
    turn: withDefault(integer(1), 1),
    finished: flag,
    /** The numbers of rows and of typed tags that the maker of a link had. */
    rows: integer(0),
    typed: integer(0),
  },
};

type Groups = typeof KEYS_BY_LIFETIME;
type Codecs = Groups['address'] &
  Groups['tab'] &
  Groups['view'] &
  Groups['collection'] &
  Groups['edits'] &
  Groups['moment'];

export type Lifetime = keyof Groups | 'parameter';
export type Key = keyof Codecs;
/** The typed value of every key. */
export type Route = { readonly [K in Key]: ReturnType<Codecs[K]['parse']> };

export const CODECS: { [K in Key]: Codec<Route[K]> } = Object.assign({}, ...Object.values(KEYS_BY_LIFETIME));

export function lifetimeOf(name: string): Lifetime {
  const [lifetime] = Object.entries(KEYS_BY_LIFETIME).find(([, keys]) => Object.hasOwn(keys, name)) ?? [];
  return (lifetime ?? 'parameter') as Lifetime;
}
