import { useId, type ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  /** What is wrong with the value, as a sentence. */
  fieldError?: string;
  onChange: (text: string) => void;
}

/** A list of paths or names, typed one a line. */
export function LinesField({ label, fieldError, onChange, ...props }: Props): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label} <span className="text-small font-normal text-muted">(one a line)</span>
      </label>
      <textarea
        {...props}
        id={id}
        rows={2}
        spellCheck={false}
        aria-invalid={fieldError !== undefined}
        aria-describedby={fieldError && `${id}-error`}
        className="block w-full field px-2.5 py-1.5 font-mono aria-invalid:border-danger"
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
