// Where a word of a search is looked for, and the two ways to look at fewer rows.
import { sql } from "kysely";
import { isPostgres, type Db } from "@/lib/db/engines";
import type { Search } from "@/lib/model/search/parse";
import type { ListSource, Test } from "./source";

/** Matches the parts in order, with anything between them. */
export function like(column: string, parts: string[]): Test {
  const pattern = parts.map((part) => part.replace(/[%_!]/g, "!$&")).join("%");
  return sql`${sql.ref(column)} like ${pattern} escape '!'`;
}

export type WordTest = (word: string) => Test;

const MOST_TRIGRAMS = 12;

/** Rows that have the word's pieces, in any order. Null for a word too short to have one. */
function candidates(index: string, word: string): Test | null {
  const letters = Array.from(word);
  if (letters.length < 3) return null;
  const starts = Array.from(
    { length: Math.min(MOST_TRIGRAMS, Math.floor(letters.length / 2)) },
    (_, piece) => Math.min(2 * piece, letters.length - 3),
  );
  const pieces = starts.map(
    (start) =>
      `"${letters
        .slice(start, start + 3)
        .join("")
        .replaceAll('"', '""')}"`,
  );
  const table = sql.table(index);
  return sql`listed.rowid in (select rowid from ${table} where ${table} match ${pieces.join(" AND ")})`;
}

function wordsIn(search: Search): string[] {
  if (search.type === "field") return [];
  return search.type === "word" ? [search.text] : [search.of].flat().flatMap(wordsIn);
}

/** Until the devices have been read, any word may. */
async function mayNameHost(db: Db, word: string): Promise<boolean> {
  const { rows } = await sql`select 1 where not exists (select 1 from devices)
    or exists (select 1 from devices where ${like("hostKey", ["", word, ""])})`.execute(db);
  return rows.length > 0;
}

export async function wordTestFor(
  db: Db,
  { words, textIndex }: ListSource,
  search: Search,
): Promise<WordTest> {
  const hostWords = new Set<string>();
  for (const word of words ? wordsIn(search) : [])
    if (await mayNameHost(db, word)) hostWords.add(word);
  return (word) => {
    const has = (column: string): Test => like(column, ["", word, ""]);
    // Most words name no host, and are then looked for in a catalogue and not in a million rows.
    if (words) return hostWords.has(word) ? sql`(${words(has)} or ${has("hostKey")})` : words(has);
    const narrowed = textIndex && !isPostgres(db) && candidates(textIndex, word);
    return narrowed ? sql`(${narrowed} and ${has("searchText")})` : has("searchText");
  };
}
