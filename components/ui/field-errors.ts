// What is wrong with a form's input, as a sentence for each field.
import { isProblem, invalidReasonOf } from "@/lib/model/problem";
import { humanize, endSentence } from "@/lib/model/text/words";

/** By the path of the input, the words that follow its name: `{ "items.2": "is too long" }`. */
export type FieldErrors = Readonly<Partial<Record<string, string>>>;

/** Empty unless the error is one that `invalid` made. */
export function fieldErrorsOf(error: unknown): FieldErrors {
  const reason = invalidReasonOf(error);
  return isProblem(error) && error.body.field && reason ? { [error.body.field]: reason } : {};
}

function sentence(subject: string, reason: string): string {
  return endSentence(`${subject} ${reason}`);
}

/** A list is typed into one field, so the error of an entry is shown on that field. */
export function errorSentence(
  errors: FieldErrors,
  path: string,
  subject = "This",
): string | undefined {
  const own = errors[path];
  if (own !== undefined) return sentence(subject, own);
  for (const [key, reason = ""] of Object.entries(errors)) {
    const [, list, index] = /^(.*)\.(\d+)$/.exec(key) ?? [];
    if (list === path) return sentence(`Entry ${Number(index) + 1}`, reason);
  }
  return undefined;
}

/** For errors that have no field on screen, so each sentence names its input. */
export function errorSummary(errors: FieldErrors): string {
  return Object.entries(errors)
    .map(([path, reason = ""]) => {
      const name = path.split(".").findLast((part) => /\D/.test(part));
      return sentence(`“${humanize(name ?? "input")}”`, reason);
    })
    .join(" ");
}
