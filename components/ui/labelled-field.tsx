import { clsx } from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";
import { useHydrated } from "@/lib/client/use-hydrated";
import { useEarlyText } from "./use-early-text";

interface TextProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  /** Where the value comes from, or what it is for. */
  hint?: string;
  /** What is wrong with the value, as a sentence. */
  fieldError?: string;
  /** A button inside the field, at its end. */
  action?: ReactNode;
  onChange: (text: string) => void;
}

export function TextField({
  label,
  hint,
  fieldError,
  action,
  onChange,
  className,
  ...props
}: TextProps): ReactNode {
  const id = useId();
  useEarlyText(id, onChange);
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <div className="relative">
        <input
          autoComplete="off"
          {...props}
          id={id}
          aria-invalid={fieldError !== undefined}
          aria-describedby={fieldError ? `${id}-error` : hint && `${id}-hint`}
          className={clsx("h-8 w-full field px-2.5 aria-invalid:border-danger", className)}
          onChange={({ target }) => onChange(target.value)}
        />
        {action && <div className="absolute inset-y-0 right-px flex items-center">{action}</div>}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="text-small text-muted">
          {hint}
        </p>
      )}
      {fieldError && (
        <p id={`${id}-error`} role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </div>
  );
}

interface SelectProps<Value> {
  label: string;
  choices: readonly { value: Value; label: string; isDisabled?: boolean }[];
  value: Value;
  /** What is wrong with the choice, as a sentence. */
  fieldError?: string;
  onChange: (value: Value) => void;
}

export function SelectField<Value extends string>({
  label,
  choices,
  value,
  fieldError,
  onChange,
}: SelectProps<Value>): ReactNode {
  const id = useId();
  const isHydrated = useHydrated();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <select
        id={id}
        value={value}
        disabled={!isHydrated}
        aria-invalid={fieldError !== undefined}
        aria-describedby={fieldError && `${id}-error`}
        className="h-8 w-full field px-1.5 aria-invalid:border-danger"
        onChange={({ target }) => {
          const chosen = choices.find((choice) => choice.value === target.value);
          if (chosen) onChange(chosen.value);
        }}
      >
        {value === "" && <option value="">Choose…</option>}
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value} disabled={choice.isDisabled}>
            {choice.label}
          </option>
        ))}
      </select>
      {fieldError && (
        <p id={`${id}-error`} role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </div>
  );
}
