import { z } from "zod";

interface FieldBase {
  label: string;
  /** Other names that a search accepts, such as the upstream's. */
  aliases?: readonly string[];
}

/** A field that `q` can name. */
export type ListField = FieldBase &
  (
    | {
        /** One of a fixed set, in the order that facets show. Any other value is a typing mistake. */
        kind: "choice";
        choices: Readonly<Record<string, string>>;
        synonyms?: Readonly<Record<string, string>>;
        /** False for one that is worked out from other tables, and so is too costly to count. */
        facet?: false;
      }
    /** Matched whole and in any case; `*` stands for any characters. */
    | {
        kind: "text";
        /**
         * An address may be a network, and a version a comparison. An indicator is a hash or an
         * address. Prose is matched by any part of it.
         */
        format?: "address" | "hash" | "indicator" | "version" | "prose";
        facet?: boolean;
        facetLabel?: (value: string) => string;
      }
    | { kind: "number" }
    | { kind: "time"; bound: "after" | "before" }
  );

/** What a list offers. Its SQL (`lib/db`) and its cells (`components`) use the same keys. */
export interface ListDefinition<Field extends string = string, Sort extends string = string> {
  /** Also the list's name in `/revisions` and in the name of its CSV file. */
  name: string;
  /** The mirrored resource that it is derived from, and shares its age and revision with. */
  mirror?: string;
  /** The lists and dashboards that it combines. It changes when they do, and is refreshed with them. */
  madeFrom?: readonly string[];
  /** It is read only every few minutes, so a refresh also asks the upstream. */
  syncsSlowly?: true;
  noun: { one: string; many: string };
  /** The grid needs `id`, to read again the rows that are on screen. */
  fields: Readonly<Record<Field, ListField>> & { id: ListField };
  sorts: readonly Sort[];
  defaultSort: NoInfer<Sort | `-${Sort}`>;
  /** The choice field that its histogram and its groups are split by. Both also need `after`. */
  breakdown?: NoInfer<Field>;
}

/** The field that every list has. */
export const ACCOUNT = "account";

export function defineList<Field extends string, const Sort extends string>(
  definition: ListDefinition<Field, Sort>,
): ListDefinition<Field | typeof ACCOUNT, Sort> {
  const own: Readonly<Partial<Record<string, ListField>>> = definition.fields;
  const account: ListField = own[ACCOUNT] ?? { label: "Account", kind: "text", facet: true };
  return { ...definition, fields: { ...definition.fields, account } };
}

export type FieldOf<List extends ListDefinition> = keyof List["fields"] & string;
export type SortOf<List extends ListDefinition> = List["sorts"][number];

export function facetFields(list: ListDefinition): string[] {
  return Object.entries(list.fields)
    .filter(([, field]) =>
      field.kind === "choice" ? field.facet !== false : field.kind === "text" && field.facet,
    )
    .map(([name]) => name);
}

export function groupFields(list: ListDefinition): string[] {
  return facetFields(list).filter((name) => list.fields[name]?.kind === "text");
}

export const yesOrNo = {
  kind: "choice",
  choices: { true: "Yes", false: "No", unknown: "Unknown" },
  synonyms: { yes: "true", no: "false" },
} as const;

export const addressField = {
  label: "Address",
  kind: "text",
  format: "address",
  aliases: ["ip"],
} as const;

export const hashField = { label: "Hash", kind: "text", format: "hash" } as const;

export function choiceOrUnknown(label: string, choices: Record<string, string>): ListField {
  return { label, kind: "choice", choices: { ...choices, unknown: "Unknown" } };
}

export const isoTime = z.string().meta({ format: "date-time" });

export const recordKey = z.object({ account: z.string(), id: z.string() }).meta({ id: "Key" });
export type RecordKey = z.infer<typeof recordKey>;

export function keyOf({ account, id }: { account: string | null; id: string }): string {
  return `${account ?? ""}/${id}`;
}

/** The lists that keep their rows for a while when the vendor suddenly drops many of them. */
export const doubtedList = z.enum(["devices", "patches", "software"]);
export type DoubtedList = z.infer<typeof doubtedList>;

export const missingData = z
  .object({
    account: z.string(),
    reason: z.string(),
    noAccess: z
      .literal(true)
      .optional()
      .describe("The service is switched off for the account, or refuses it as if unlicensed"),
    firstRead: z
      .literal(true)
      .optional()
      .describe("Nothing has failed: the account is being read for the first time"),
    doubted: doubtedList
      .optional()
      .describe("The vendor dropped so much of this list that its rows are kept for the present"),
    before: isoTime.optional().describe("Only records from before this time are missing"),
  })
  .meta({ id: "Gap" });
export type MissingData = z.infer<typeof missingData>;

export const facetCount = z
  .object({
    value: z.string().describe("What to put in `q`"),
    label: z.string(),
    count: z.number(),
  })
  .meta({ id: "FacetCount" });
export type FacetCount = z.infer<typeof facetCount>;

export const freshness = z.object({
  asOf: isoTime.nullable().describe("When the least recently read account was last read"),
  incomplete: z.array(missingData),
});
export type Freshness = z.infer<typeof freshness>;

/** True if every account has been read and nothing is missing, so that "none" can be believed. */
export function isComplete({ asOf, incomplete }: Freshness): boolean {
  return asOf !== null && incomplete.length === 0;
}

export interface ListPage<Item> extends Freshness {
  items: Item[];
  total: number;
  nextCursor: string | null;
  facets?: Record<string, FacetCount[]> | undefined;
}
