import { z } from "zod";

const titles = {
  400: "Invalid request",
  401: "Not signed in",
  403: "Not allowed",
  404: "Not found",
  405: "Method not allowed",
  408: "Request too slow",
  409: "Conflict",
  410: "Gone",
  413: "Too large",
  422: "Too costly",
  429: "Too many attempts",
  431: "Headers too large",
  499: "The caller hung up",
  500: "Internal error",
  502: "The vendor failed",
  503: "Parapet is unavailable",
  504: "The vendor did not answer",
} as const;

export type ProblemStatus = keyof typeof titles;

export const problemBody = z
  .object({
    title: z.string(),
    status: z.number(),
    detail: z.string(),
    field: z.string().optional().describe("The input at fault"),
    retryAfterSeconds: z.number().optional(),
    grantEnded: z.boolean().optional().describe("A forgot-token link cannot be tried again"),
    warnings: z
      .array(z.object({ kind: z.string(), text: z.string() }))
      .optional()
      .describe("What speaks against a request"),
  })
  .meta({ id: "Problem" });
export type ProblemBody = z.infer<typeof problemBody>;

/** A failure whose message is written for the person who will read it. */
export class Problem extends Error {
  override readonly name = "Problem";

  constructor(readonly body: ProblemBody) {
    super(body.detail);
  }
}

export function problem(
  status: ProblemStatus,
  detail: string,
  more: Pick<ProblemBody, "field" | "retryAfterSeconds" | "warnings"> = {},
): Problem {
  return new Problem({ title: titles[status], status, detail, ...more });
}

export function invalid(field: string, reason: string): Problem {
  return problem(400, `${field}: ${reason}`, { field });
}

/** The reason that `invalid` was given, or undefined for any other error. */
export function invalidReasonOf(error: unknown): string | undefined {
  if (!isProblem(error)) return undefined;
  const { field, detail } = error.body;
  const prefix = `${field}: `;
  return field && detail.startsWith(prefix) ? detail.slice(prefix.length) : undefined;
}

/** Routes load their own copy of this module, so `instanceof Problem` cannot be trusted. */
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === "Problem";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code that Node or a driver gave an error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Parses input from a person. The error names the first invalid field. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  wholeName: string,
): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "is required" : undefined),
  });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const unknownKeys = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const field = [...(issue?.path ?? []), ...unknownKeys].join(".") || wholeName;
  const reason = unknownKeys.length > 0 ? "is not known here" : issue?.message;
  throw invalid(field, reason ?? "is not valid");
}
