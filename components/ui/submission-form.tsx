import { clsx } from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { focusFault } from "./focus-fault";
import { Notice } from "./notice";
import { Untrusted } from "./untrusted";
import type { Submission } from "./use-submission";

export function Failure({ of: { failure } }: { of: Submission }): ReactNode {
  if (failure === null) return null;
  return (
    <Notice tone="danger">
      <Untrusted>{failure}</Untrusted>
    </Notice>
  );
}

interface FormProps {
  /** For a field that stands outside it. */
  id?: string;
  label: string;
  submission: Submission;
  onSubmit: () => Promise<void>;
  children: ReactNode;
}

export function SubmissionForm({
  id,
  label,
  submission,
  onSubmit,
  children,
}: FormProps): ReactNode {
  return (
    // A form's default method would put its fields in the URL if the scripts failed to load.
    <form
      id={id}
      method="post"
      noValidate
      aria-label={label}
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        void submission.run(onSubmit).then((wentWell) => {
          if (!wentWell) focusFault(form);
        });
      }}
    >
      {children}
      <Failure of={submission} />
    </form>
  );
}

interface ButtonProps {
  of: Submission;
  unavailable?: string | false;
  className?: string;
  children: ReactNode;
}

export function SubmitButton({ of, unavailable, className, children }: ButtonProps): ReactNode {
  return (
    <Button
      type="submit"
      variant="primary"
      className={clsx("relative", className)}
      unavailable={of.isBusy ? "Waiting for the answer." : unavailable}
    >
      <span className={clsx(of.isBusy && "opacity-0")}>{children}</span>
      {of.isBusy && <LoaderCircle className="absolute motion-safe:animate-spin" />}
    </Button>
  );
}
