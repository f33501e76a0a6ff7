// Free-text word matching, with two optimisations that avoid scanning every row.
import { sql } from "kysely";
import { isPostgres, type Db } from "@/lib/db/engine/database";
import { stopPoint, type Searcher } from "@/lib/db/engine/searcher";
import type { Search, Word } from "@/lib/model/search/parse";
import type { ListSource, Predicate } from "./source";

/** Matches the parts in order, with anything between them. */
export function like(column: string, parts: string[]): Predicate {
  const pattern = parts.map((part) => part.replace(/[%_!]/g, "!$&")).join("%");
  return sql`(${stopPoint} and ${sql.ref(column)} like ${pattern} escape '!')`;
}

export type WordPredicate = (word: Word) => Predicate;

const MAX_TRIGRAMS = 12;

function holds(db: Db, column: string, { text, notBeside }: Word): Predicate {
  const anywhere = like(column, ["", text, ""]);
  if (notBeside === undefined) return anywhere;
  // Both a pattern of `glob` and a regular expression. Ids have no other special character.
  const alone = `[^${notBeside}]${text.replaceAll(".", "[.]")}[^${notBeside}]`;
  const matches = isPostgres(db) ? sql`~ ${alone}` : sql`glob ${`*${alone}*`}`;
  return sql`(${anywhere} and (' ' || ${sql.ref(column)} || ' ') ${matches})`;
}

/** None for a word that is too short. */
function trigramsOf({ text }: Word): string[] {
  const letters = Array.from(text);
  const count = letters.length < 3 ? 0 : Math.min(MAX_TRIGRAMS, Math.floor(letters.length / 2));
  return Array.from({ length: count }, (_, piece) => {
    const start = Math.min(2 * piece, letters.length - 3);
    return letters.slice(start, start + 3).join("");
  });
}

/** The index finds candidates that have the words' trigrams in any order, and `like` confirms them. */
function indexedTest(db: Db, index: string, words: Word[]): Predicate {
  const tests = words.map((word) => holds(db, "searchText", word));
  const pieces = words.flatMap(trigramsOf).map((piece) => `"${piece.replaceAll('"', '""')}"`);
  const table = sql.table(index);
  const candidates: Predicate = sql`listed.rowid in (
    select rowid from ${table} where ${stopPoint} and ${table} match ${pieces.join(" AND ")})`;
  return sql`(${sql.join(pieces.length > 0 ? [candidates, ...tests] : tests, sql` and `)})`;
}

/** Those that every match must have. */
function requiredWords(search: Search): Word[] {
  if (search.type === "all") return search.of.flatMap(requiredWords);
  return search.type === "word" ? [search] : [];
}

/** A page, its total and each facet would all repeat the search, so it is made once for them. */
async function indexedWordTest(
  searcher: Searcher,
  table: string,
  index: string,
  search: Search,
): Promise<WordPredicate> {
  const { db } = searcher;
  const required = requiredWords(search);
  if (required.flatMap(trigramsOf).length === 0) return (word) => indexedTest(db, index, [word]);
  const statement = sql<{ rowids: string }>`select json_group_array(rowid) as rowids
    from ${sql.table(table)} as listed where ${indexedTest(db, index, required)}`;
  const rows = await searcher.read(statement.compile(searcher.db));
  const found: Predicate = sql`listed.rowid in (select value from json_each(${rows[0]?.rowids}))`;
  return (word) => {
    if (!required.includes(word)) return indexedTest(db, index, [word]);
    return word === required[0] ? found : sql`true`;
  };
}

function wordsIn(search: Search): Word[] {
  if (search.type === "field") return [];
  return search.type === "word" ? [search] : [search.of].flat().flatMap(wordsIn);
}

/** Those that could be part of a host name: all of them, until the devices have been read. */
async function possibleHostWords(searcher: Searcher, words: Word[]): Promise<Word[]> {
  if (words.length === 0) return [];
  // One read for all the words, which takes less time than a search for one of them.
  const statement = sql<{ names: string | null }>`
    select string_agg("hostKey", ${"\n"}) as names from devices`;
  const [row] = await searcher.read(statement.compile(searcher.db));
  return words.filter(({ text }) => row?.names?.includes(text) ?? true);
}

/** Most words name no host, and are then looked for in a catalogue and not in a million rows. */
async function catalogueWordTest(
  searcher: Searcher,
  inCatalogue: NonNullable<ListSource["words"]>,
  search: Search,
): Promise<WordPredicate> {
  const hostWords = new Set(await possibleHostWords(searcher, wordsIn(search)));
  return (word) => {
    const test = inCatalogue((column) => holds(searcher.db, column, word), searcher.db);
    return hostWords.has(word) ? sql`(${test} or ${holds(searcher.db, "hostKey", word)})` : test;
  };
}

/**
 * For a view that joins a catalogue. Without the subquery, SQLite would test an entry once for each
 * device. With it, PostgreSQL would plan one more join for each word, which takes longer than the search.
 */
export function wordsInJoined(catalogue: "programs" | "patches", key: string): ListSource["words"] {
  return (has, db) =>
    isPostgres(db)
      ? has("searchText")
      : sql`(account, ${sql.ref(key)}) in (
          select account, id from ${sql.table(catalogue)} where ${has("searchText")})`;
}

export async function wordPredicateFor(
  searcher: Searcher,
  { table, words, textIndex }: ListSource,
  search: Search,
): Promise<WordPredicate> {
  if (words) return catalogueWordTest(searcher, words, search);
  if (textIndex && !isPostgres(searcher.db))
    return indexedWordTest(searcher, table, textIndex, search);
  return plainWordTest(searcher.db);
}

export function plainWordTest(db: Db): WordPredicate {
  return (word) => holds(db, "searchText", word);
}
