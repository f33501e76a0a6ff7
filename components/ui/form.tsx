import { clsx } from "clsx";
import { LoaderCircle } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { Button } from "./button";
import { useCloseGuard, whileSending } from "./dialog";
import { errorSummary } from "./field-errors";
import { Failure } from "./notice";
import type { FormState } from "./use-submit";

function firstInvalidField(form: HTMLFormElement | null): HTMLElement | undefined {
  return [...(form?.elements ?? [])]
    .filter((field) => field instanceof HTMLElement)
    .find((field) => field.ariaInvalid === "true");
}

interface Props {
  form: FormState;
  label?: string;
  /** For a field that is rendered outside the form. */
  id?: string;
  className?: string;
  /** Rendered below the failure, if there is one. */
  footer?: ReactNode;
  children: ReactNode;
}

/** Shows each error that no field shows, and guards the dialog that it is in. */
export function Form({
  form,
  label,
  id,
  className = "space-y-3",
  footer,
  children,
}: Props): ReactNode {
  const { errors, submitCount } = form;
  const element = useRef<HTMLFormElement>(null);
  const [hasInvalidField, setHasInvalidField] = useState(true);
  useCloseGuard(form.isBusy ? "busy" : form.isDirty ? "dirty" : null);

  useLayoutEffect(() => {
    setHasInvalidField(!errorSummary(errors) || firstInvalidField(element.current) !== undefined);
  }, [errors]);

  useEffect(() => {
    const field = submitCount > 0 ? firstInvalidField(element.current) : undefined;
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    field?.scrollIntoView({ block: "center" });
  }, [submitCount]);

  const failure = form.failure ?? (hasInvalidField ? "" : errorSummary(errors));
  return (
    // A form's default method would put its fields in the URL if the scripts failed to load.
    <form
      ref={element}
      id={id}
      method="post"
      noValidate
      aria-label={label}
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass it on to the form that opened this one's dialog.
        event.stopPropagation();
        void form.submit();
      }}
    >
      {children}
      <Failure>{failure}</Failure>
      {footer}
    </form>
  );
}

interface ButtonProps {
  form: FormState;
  unavailable?: string | false;
  className?: string;
  children: ReactNode;
}

export function SubmitButton({ form, unavailable, className, children }: ButtonProps): ReactNode {
  return (
    <Button
      type="submit"
      variant="primary"
      className={clsx("relative", className)}
      unavailable={form.isBusy ? whileSending : unavailable}
    >
      <span className={clsx(form.isBusy && "opacity-0")}>{children}</span>
      {form.isBusy && <LoaderCircle className="absolute motion-safe:animate-spin" />}
    </Button>
  );
}
