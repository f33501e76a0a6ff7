import { useId, type ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  /** What is wrong with the value, as a sentence. */
  fault?: string;
  onChange: (text: string) => void;
}

/** A list of paths or names, typed one a line. */
export function LinesField({ label, fault, onChange, ...props }: Props): ReactNode {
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
        aria-invalid={fault !== undefined}
        aria-describedby={fault && `${id}-fault`}
        className="block w-full field px-2.5 py-1.5 font-mono aria-invalid:border-danger"
        onChange={({ target }) => onChange(target.value)}
      />
      {fault && (
        <p id={`${id}-fault`} role="alert" className="text-danger">
          {fault}
        </p>
      )}
    </div>
  );
}
