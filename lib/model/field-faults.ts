// What is wrong with a form, as a sentence for each field.
import type { z } from "zod";
import { isProblem } from "./problem";

export type Faults = Readonly<Partial<Record<string, string>>>;

/** A list is typed one entry a line, so the fault of an entry belongs to the whole field. */
function faultAt(path: string, reason: string): [field: string, sentence: string] {
  const [, field = path, index] = /^(.*)\.(\d+)$/.exec(path) ?? [];
  const isPredicate = /^(is|must|needs|holds|has|names|runs|cannot) /.test(reason);
  const subject = index === undefined ? "This" : `Entry ${Number(index) + 1}`;
  const sentence = isPredicate
    ? `${subject} ${reason}`
    : reason.replace(/^./, (first) => first.toUpperCase());
  return [field, sentence.replace(/(?<![.?])$/, ".")];
}

export function faultsOfIssues(issues: readonly z.core.$ZodIssue[], prefix: string): Faults {
  return Object.fromEntries(
    issues.map(({ path, message }) => faultAt([prefix, ...path].join("."), message)),
  );
}

/** Empty unless the server named a field. */
export function faultsOfRefusal(error: unknown): Faults {
  if (!isProblem(error) || error.body.field === undefined) return {};
  const { field, detail } = error.body;
  return Object.fromEntries([faultAt(field, detail.replace(`${field}: `, ""))]);
}
