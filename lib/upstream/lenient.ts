// Only what identifies a record is required. Any other field is null if it cannot be read.
import { z } from "zod";
import { parseTime } from "@/lib/model/time/time";

const scalarText = z.union([z.string(), z.number()]).transform(String);

export const identifier = scalarText.pipe(z.string().regex(/^[^\p{C}]{1,256}$/u));

/** For the most common fields, which are often null: `catch` would first build an error for each. */
function anyValue<Value>(read: (value: unknown) => Value): z.ZodType<Value> {
  return z.unknown().optional().transform(read);
}

export function textOf(value: unknown): string | null {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value.trim() !== "" ? value : null;
}

export const text = anyValue(textOf);

export const integer = z
  .union([z.number(), z.string().regex(/^\d+(\.\d+)?$/)])
  .transform((value) => Math.round(Number(value)))
  .pipe(z.int32())
  .nullable()
  .catch(null);

export const flag = z.union([z.boolean(), z.stringbool()]).nullable().catch(null);

/** Epoch milliseconds. */
export const time = anyValue((value) => (typeof value === "string" ? parseTime(value) : null));

export type Fields = Record<string, unknown>;

/** Not `z.record`, which would copy each field of a million records. */
export const anyObject = z.custom<Fields>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
);

export const optionalFields = anyObject.catch({});

export const anyList = z.array(z.unknown()).catch([]);

export const texts = z
  .array(text)
  .catch([])
  .transform((values) => values.filter((value) => value !== null));

/** Reads each record by itself, so that one that cannot be read does not take the rest with it. */
export function readEach<Item>(
  records: readonly unknown[],
  read: (record: unknown) => Item | undefined,
): { items: Item[]; unreadable: number } {
  const items = records.map(read).filter((item) => item !== undefined);
  return { items, unreadable: records.length - items.length };
}

/** Some fields come either as JSON or as a string that holds it. */
export function unquoted(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
