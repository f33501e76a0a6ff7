import clsx from "clsx";
import { useId, type ReactNode } from "react";
import { useEarlyText } from "./use-early-text";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** For a list of paths or names, typed one a line. */
  isList?: boolean;
  /** What is wrong with the value, as a sentence. */
  fieldError?: string | undefined;
  onChange: (text: string) => void;
}

export function TextAreaField({ label, isList, fieldError, onChange, ...props }: Props): ReactNode {
  const id = useId();
  useEarlyText(id, onChange);
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label}
        {isList && <span className="text-small font-normal text-muted"> (one a line)</span>}
      </label>
      <textarea
        {...props}
        id={id}
        rows={isList ? 2 : 3}
        spellCheck={!isList}
        aria-invalid={fieldError !== undefined}
        aria-describedby={fieldError && `${id}-error`}
        className={clsx(
          "block w-full field px-2.5 py-1.5 aria-invalid:border-danger",
          isList && "font-mono",
        )}
        onChange={({ target }) => onChange(target.value)}
      />
      {fieldError && (
        <p id={`${id}-error`} role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </div>
  );
}
