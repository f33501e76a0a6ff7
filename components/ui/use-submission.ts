import { useRef, useState } from "react";
import { isProblem, messageOf } from "@/lib/model/problem";

export interface Submission<Field extends string = string> {
  /** Does nothing while earlier work is under way, and never repeats it. Answers if it went well. */
  run: (work: () => Promise<void>) => Promise<boolean>;
  isBusy: boolean;
  /** What is wrong with a field, as a sentence. */
  faults: Partial<Record<Field, string>>;
  /** A failure that is not one field's. */
  failure: string | null;
}

/**
 * For a request that carries a password or a code, which a mutation would keep in its cache.
 * `subjects` begins the sentence about each field that may be refused: `{ otp: "The code" }`.
 */
export function useSubmission<Field extends string = never>(
  subjects?: Record<Field, string>,
): Submission<Field> {
  const isUnderWay = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);

  async function run(work: () => Promise<void>): Promise<boolean> {
    if (isUnderWay.current) return false;
    isUnderWay.current = true;
    setBusy(true);
    setError(null);
    try {
      await work();
      return true;
    } catch (thrown) {
      setError(thrown);
      return false;
    } finally {
      isUnderWay.current = false;
      setBusy(false);
    }
  }

  const faults: Submission<Field>["faults"] = {};
  if (subjects && isProblem(error)) {
    for (const field in subjects) {
      if (!error.message.startsWith(`${field}: `)) continue;
      faults[field] = `${subjects[field]}${error.message.slice(field.length + 1)}.`;
    }
  }
  const isGeneral = error !== null && Object.keys(faults).length === 0;
  return { run, isBusy, faults, failure: isGeneral ? messageOf(error) : null };
}
