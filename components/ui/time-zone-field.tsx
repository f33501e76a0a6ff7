import { useId, type ReactNode } from "react";
import { TextField } from "./labelled-field";

interface Props {
  value: string;
  fieldError: string | undefined;
  onChange: (timeZone: string) => void;
}

export function TimeZoneField(props: Props): ReactNode {
  const zonesId = useId();
  return (
    <div>
      <TextField label="Time zone" list={zonesId} spellCheck={false} {...props} />
      <datalist id={zonesId}>
        {[...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </div>
  );
}
