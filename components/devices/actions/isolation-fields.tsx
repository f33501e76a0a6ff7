import { ChevronRight } from "lucide-react";
import { useId, type ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { onExpiry } from "@/lib/model/devices/operation-options";
import type { FieldProps } from "./device-draft";
import { EndFields } from "./end-fields";

const afterwards = [
  { value: "remind", label: "Remind" },
  { value: "release", label: "Release" },
];

export const endEffects = {
  remind: "At the end Parapet shows a reminder, and the isolation stays.",
  release:
    "At the end Parapet requests the release. It reminds instead if the device has a newer open incident, or if it is over an hour late.",
};

function DeviceOptions({ draft, onChange }: FieldProps): ReactNode {
  const id = useId();
  const isUsed = draft.hideAlert || `${draft.message}${draft.programs}`.trim() !== "";
  return (
    <details className="group">
      <summary className="flex w-fit cursor-pointer items-center gap-2 rounded py-0.5 text-muted hover:text-ink">
        <ChevronRight className="group-open:rotate-90" />
        Message on the device, allowed programs{isUsed && " (set)"}
      </summary>
      <div className="mt-2 space-y-3">
        <TextField
          label="Message on the device"
          value={draft.message}
          onChange={(message) => onChange({ message })}
        />
        <div className="space-y-1">
          <label htmlFor={id} className="block font-medium">
            Programs that keep network access, one a line
          </label>
          <textarea
            id={id}
            rows={2}
            spellCheck={false}
            className="block w-full field px-2.5 py-1.5 font-mono"
            value={draft.programs}
            onChange={({ target }) => onChange({ programs: target.value })}
          />
        </div>
        <TickField checked={draft.hideAlert} onChange={(hideAlert) => onChange({ hideAlert })}>
          Hide the alert, and any message, from the user
        </TickField>
      </div>
    </details>
  );
}

export function IsolationFields(props: FieldProps): ReactNode {
  const { impact, draft, onChange } = props;
  const hasEnd = draft.end.kind !== "none";
  return (
    <>
      <div className="grid gap-x-3 gap-y-2 sm:grid-cols-2">
        <EndFields
          isOptional
          openedAt={impact.readAt}
          choice={draft.end}
          onChange={(end) => onChange({ end })}
        />
        {hasEnd && (
          <>
            <SelectField
              label="Then"
              choices={afterwards}
              value={draft.onExpiry}
              onChange={(value) => onChange({ onExpiry: onExpiry.parse(value) })}
            />
            <p className="col-span-full text-muted">{endEffects[draft.onExpiry]}</p>
          </>
        )}
      </div>
      <DeviceOptions {...props} />
    </>
  );
}
