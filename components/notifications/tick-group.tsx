import type { ReactNode } from "react";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";

interface Props<Value> {
  legend: string;
  choices: { value: Value; label: string }[];
  value: Value[];
  fieldError: string | undefined;
  onChange: (ticked: Value[]) => void;
}

export function TickGroup<Value extends string>({
  legend,
  choices,
  value: ticked,
  fieldError,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <fieldset tabIndex={-1} aria-invalid={fieldError !== undefined} className="outline-none">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="-m-1 max-h-44 overflow-y-auto p-1">
        {choices.map(({ value, label }) => (
          <TickField
            key={value}
            checked={ticked.includes(value)}
            onChange={(isOn) =>
              onChange(isOn ? [...ticked, value] : ticked.filter((one) => one !== value))
            }
          >
            <Untrusted>{label}</Untrusted>
          </TickField>
        ))}
      </div>
      {fieldError && (
        <p role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
    </fieldset>
  );
}
