import { zodResolver } from "@hookform/resolvers/zod";
import { useRef } from "react";
import {
  useForm as useHookForm,
  useWatch,
  type DefaultValues,
  type FieldPath,
  type FieldPathValue,
  type FieldValues,
} from "react-hook-form";
import { z } from "zod";
import { errorSentence } from "./field-errors";
import { useSubmit, type FormState } from "./use-submit";

interface FieldProps<Value> {
  value: Value;
  fieldError: string | undefined;
  onChange: (value: Value) => void;
}

export interface FormModel<Values extends FieldValues> extends FormState {
  values: Values;
  setValues: (change: Partial<Values>) => void;
  /** The props of a field. `subject` begins the sentence of its error, as in "The code". */
  field: <Name extends FieldPath<Values>>(
    name: Name,
    subject?: string,
  ) => FieldProps<FieldPathValue<Values, Name>>;
  /** The sentence for an input that the schema or the server names differently from its field. */
  error: (path: string, subject?: string) => string | undefined;
}

interface Options<Values, Body> {
  /** The route's body, or the part of it that the form holds. */
  schema: z.ZodType<Body>;
  defaultValues: Values & DefaultValues<Values>;
  /** Turns what is typed into what the schema takes, where the two differ. */
  toInput?: (values: Values) => unknown;
  /** What it throws is shown, and nothing typed is lost. */
  onSubmit: (body: Body) => unknown;
}

function flatten(errors: unknown, path: string[] = []): [path: string, reason: string][] {
  if (typeof errors !== "object" || errors === null) return [];
  if ("message" in errors && typeof errors.message === "string")
    return [[path.join("."), errors.message]];
  return Object.entries(errors).flatMap(([name, inner]) => flatten(inner, [...path, name]));
}

export function useForm<Values extends FieldValues, Body>({
  schema,
  defaultValues,
  toInput = (values) => values,
  onSubmit,
}: Options<Values, Body>): FormModel<Values> {
  const { control, formState, getValues, handleSubmit, setValue, setValues, trigger } = useHookForm<
    Values,
    unknown,
    Body
  >({
    defaultValues,
    shouldFocusError: false,
    resolver: zodResolver(z.custom<Values>().transform(toInput).pipe(schema), {
      error: (issue) => (issue.input === undefined ? "is required" : undefined),
    }),
  });
  useWatch({ control });
  const isSending = useRef(false);
  const checkedThen = (work: typeof onSubmit) => async (): Promise<void> => {
    isSending.current = true;
    await handleSubmit((body) => work(body))().finally(() => (isSending.current = false));
  };
  const { clearErrors, ...sending } = useSubmit(() => checkedThen(onSubmit)());
  const errors = { ...sending.errors, ...Object.fromEntries(flatten(formState.errors)) };

  function afterChange(): void {
    // A password that is emptied as it is sent is no error.
    if (isSending.current) return;
    clearErrors();
    if (Object.keys(formState.errors).length > 0) void trigger();
  }

  return {
    ...sending,
    submit: (work) => sending.submit(work && checkedThen(work)),
    isDirty: formState.isDirty,
    errors,
    values: getValues(),
    setValues: (change) => {
      setValues(change, { shouldDirty: true });
      afterChange();
    },
    field: (name, subject) => ({
      value: getValues(name),
      fieldError: errorSentence(errors, name, subject),
      onChange: (value) => {
        setValue(name, value, { shouldDirty: true });
        afterChange();
      },
    }),
    error: (path, subject) => errorSentence(errors, path, subject),
  };
}
