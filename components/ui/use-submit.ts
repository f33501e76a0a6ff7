import { useRef, useState } from "react";
import { messageOf } from "@/lib/model/problem";
import { fieldErrorsOf, type FieldErrors } from "./field-errors";

/** What `Form` and its buttons need, whatever the fields are. */
export interface FormState {
  /** Does nothing while an earlier submit is under way. A second button passes its own work. */
  submit: (work?: () => unknown) => Promise<void>;
  isBusy: boolean;
  isDirty: boolean;
  /** Increases each time a submit ends, whatever the result. */
  submitCount: number;
  /** Errors from both the schema and the server. */
  errors: FieldErrors;
  /** A failure that names no field. */
  failure: string | null;
}

/**
 * The sending half of `useForm`. Alone, it serves a form with nothing to check, and leaves the form
 * library out of the page.
 */
export function useSubmit(onSubmit: () => unknown): FormState & { clearErrors: () => void } {
  const isUnderWay = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [submitCount, setSubmitCount] = useState(0);
  const [thrown, setThrown] = useState<unknown>(null);
  const errors = fieldErrorsOf(thrown);
  const isGeneral = thrown !== null && Object.keys(errors).length === 0;

  async function submit(work = onSubmit): Promise<void> {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setBusy(true);
    setThrown(null);
    try {
      await work();
    } catch (error) {
      setThrown(error);
    }
    isUnderWay.current = false;
    setBusy(false);
    setSubmitCount((count) => count + 1);
  }

  return {
    submit,
    isBusy,
    isDirty: false,
    submitCount,
    errors,
    failure: isGeneral ? messageOf(thrown) : null,
    clearErrors: () => {
      if (!isGeneral) setThrown(null);
    },
  };
}
