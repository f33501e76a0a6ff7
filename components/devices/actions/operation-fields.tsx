import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/labelled-field";
import { rebootDelays } from "@/lib/model/devices/device-operations";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { delayInWords } from "@/lib/model/operations/operation-titles";
import { ConfigurationField } from "./configuration-field";
import type { FieldProps } from "./device-draft";
import { IsolationFields } from "./isolation-fields";

const delays = rebootDelays.map((minutes) => ({
  value: String(minutes),
  label: delayInWords(minutes).replace(/^./, (first) => first.toUpperCase()),
}));

function DelayField({ draft, onChange }: FieldProps): ReactNode {
  return (
    <div className="sm:w-1/2">
      <SelectField
        label="Restart"
        choices={delays}
        value={String(draft.delayMinutes)}
        onChange={(value) => {
          const delayMinutes = rebootDelays.find((minutes) => String(minutes) === value);
          if (delayMinutes !== undefined) onChange({ delayMinutes });
        }}
      />
    </div>
  );
}

/** What each kind of operation asks for, beyond its reason. */
export function OperationFields({
  kind,
  ...props
}: FieldProps & { kind: DeviceSpec["kind"] }): ReactNode {
  switch (kind) {
    case "isolate":
      return <IsolationFields {...props} />;
    case "release":
      return null;
    case "reboot":
      return <DelayField {...props} />;
    case "assignConfiguration":
      return <ConfigurationField {...props} />;
  }
}
