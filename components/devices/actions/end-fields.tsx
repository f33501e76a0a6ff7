import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { endOf, endPresets, presetTime, type EndChoice } from "@/lib/model/devices/isolation-end";
import { counted } from "@/lib/model/text/words";
import { DAY, HOUR } from "@/lib/model/time/time";
import { formatBrief } from "@/lib/model/time/time-format";

function lengthInWords(length: number): string {
  return length > DAY ? counted(length / DAY, "day") : counted(length / HOUR, "hour");
}

function choiceOf(value: string): EndChoice {
  if (value === "none") return { kind: value };
  return value === "typed" ? { kind: value, text: "" } : { kind: "preset", time: Number(value) };
}

interface Props {
  /** When the dialog opened. Presets count from it, so a retry sends the same request. */
  openedAt: number;
  /** The current end, if it is in the future. The presets add to it. */
  extending?: number;
  isOptional?: boolean;
  choice: EndChoice;
  onChange: (choice: EndChoice) => void;
}

export function EndFields({ openedAt, extending, isOptional, choice, onChange }: Props): ReactNode {
  const zone = useTimeZone();
  const fieldError = useClock((now) => endOf(choice, { now, zone }).fieldError ?? "");
  const presets = endPresets.map((length) => {
    const time = presetTime(extending ?? openedAt, length);
    const words = extending ? `${lengthInWords(length)} longer` : `In ${lengthInWords(length)}`;
    return { value: String(time), label: `${words} (${formatBrief(time, openedAt, zone)})` };
  });
  return (
    <>
      <SelectField
        label="Until"
        choices={[
          ...(isOptional ? [{ value: "none", label: "No end" }] : []),
          ...presets,
          { value: "typed", label: "A time that I choose" },
        ]}
        value={choice.kind === "preset" ? String(choice.time) : choice.kind}
        onChange={(value) => onChange(choiceOf(value))}
      />
      {choice.kind === "typed" && (
        <TextField
          type="datetime-local"
          label={`Date and time (${zone ?? "local"})`}
          value={choice.text}
          fieldError={(choice.text && fieldError) || undefined}
          onChange={(text) => onChange({ kind: "typed", text })}
        />
      )}
    </>
  );
}
