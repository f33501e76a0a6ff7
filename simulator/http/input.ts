import type { HonoRequest } from "hono";
import { z } from "zod";
import { Refusal } from "./refusal";

export const noParameters = z.strictObject({});

export const wholeNumber = z.string().regex(/^\d+$/).transform(Number);

export const flag = z
  .enum(["true", "false"])
  .optional()
  .transform((word) => word === "true");

export function checked<Value>(schema: z.ZodType<Value>, input: unknown, what: string): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const reasons = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new Refusal(400, `Invalid ${what}. ${reasons.join("; ")}`);
}

export function readQuery<Value>(request: HonoRequest, schema: z.ZodType<Value>): Value {
  const parameters = new URL(request.url).searchParams;
  const repeated = [...parameters.keys()].find((name) => parameters.getAll(name).length > 1);
  if (repeated) throw new Refusal(400, `The parameter ${repeated} is repeated.`);
  return checked(schema, Object.fromEntries(parameters), "query");
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** No call that has a body takes query parameters. */
export async function readBody<Value>(
  request: HonoRequest,
  schema: z.ZodType<Value>,
): Promise<Value> {
  readQuery(request, noParameters);
  const body = parseJson((await request.text()) || "{}");
  if (body === undefined) throw new Refusal(400, "The body is not JSON.");
  return checked(schema, body, "body");
}

export function mediaTypes(header: string | undefined): string[] {
  return (header ?? "").split(",").map((type) => type.replace(/;.*/, "").trim().toLowerCase());
}
