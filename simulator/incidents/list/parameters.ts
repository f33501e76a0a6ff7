import { z } from "zod";
import { flag } from "@/simulator/http/input";
import { parseQuery, type Matcher } from "./query";

export interface ListParameters {
  query?: Matcher;
  sortBy?: string[];
  sortOrder?: "asc" | "desc";
  groupBy?: string;
  fields?: string[];
  countOnly: boolean;
  limit?: number;
  startAfter?: string;
  /** In days. */
  duration?: number;
}

type Shape = { [Name in keyof ListParameters]-?: z.ZodType<ListParameters[Name]> };

export function listParameters(fieldNames: string[]): z.ZodObject<Shape, z.core.$strict> {
  const field = z.enum(fieldNames);
  const fields = z
    .string()
    .transform((names) => names.split(","))
    .pipe(z.array(field));
  return z.strictObject({
    query: z
      .string()
      .transform((query) => parseQuery(query, fieldNames))
      .optional(),
    sortBy: fields.optional(),
    sortOrder: z.enum(["asc", "desc"]).optional(),
    groupBy: field.optional(),
    fields: fields.optional(),
    countOnly: flag,
    limit: z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(1).max(1000)).optional(),
    startAfter: z.string().min(1).optional(),
    duration: z
      .string()
      .regex(/^[1-9]\d*D$/, "Expected a number of days, such as 30D")
      .transform((days) => parseInt(days, 10))
      .optional(),
  });
}
