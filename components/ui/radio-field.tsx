import { useId, type ReactNode } from "react";

interface Props<Value> {
  label: string;
  choices: readonly { value: Value; label: string }[];
  value: Value | undefined;
  /** What is wrong with the choice, as a sentence. */
  fieldError?: string;
  onChange: (value: Value) => void;
}

export function RadioField<Value extends string>({
  label,
  choices,
  value,
  fieldError,
  onChange,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset
      tabIndex={-1}
      aria-invalid={fieldError !== undefined}
      aria-describedby={fieldError && `${name}-error`}
      className="space-y-1 outline-none"
    >
      <legend className="font-medium">{label}</legend>
      <div className="flex flex-wrap gap-2">
        {choices.map((choice) => (
          <label
            key={choice.value}
            className="flex min-h-8 cursor-pointer items-center gap-2 field px-2.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={name}
              className="accent-accent"
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            {choice.label}
          </label>
        ))}
      </div>
      {fieldError && (
        <p id={`${name}-error`} role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </fieldset>
  );
}
