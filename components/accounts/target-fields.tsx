import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TextField } from "@/components/ui/labelled-field";
import { severityTones } from "@/components/ui/severity-badge";
import { severityLabels } from "@/lib/model/incidents/incident";
import { parseMinutes, targetSeverities, type TargetsDraft } from "./profile-draft";

const clocks = [
  { name: "acknowledgeMinutes", label: "Acknowledge within" },
  { name: "closeMinutes", label: "Close within" },
] as const;

interface Props {
  targets: TargetsDraft;
  error: (path: string, subject: string) => string | undefined;
  onChange: (targets: TargetsDraft) => void;
}

export function TargetFields({ targets, error, onChange }: Props): ReactNode {
  return (
    <div className="max-w-lg space-y-2">
      <div className="grid grid-cols-[4.5rem_1fr_1fr] items-start gap-x-3 gap-y-2">
        {clocks.map(({ label }) => (
          <p key={label} aria-hidden className="font-medium first:col-start-2">
            {label}
          </p>
        ))}
        {targetSeverities.map((severity) => (
          <div key={severity} className="contents [&_label]:sr-only">
            <div className="flex h-8 items-center">
              <Badge tone={severityTones[severity]}>{severityLabels[severity]}</Badge>
            </div>
            {clocks.map(({ name, label }) => {
              const typed = targets[severity][name];
              const fieldError = error(`targets.${severity}.${name}`, "This");
              return (
                <TextField
                  key={name}
                  label={`${severityLabels[severity]}: ${label.toLowerCase()}`}
                  placeholder="No target"
                  value={typed}
                  fieldError={
                    fieldError && Number.isNaN(parseMinutes(typed))
                      ? "Write a time with its unit, such as 15 min or 4 h."
                      : fieldError
                  }
                  onChange={(text) =>
                    onChange({ ...targets, [severity]: { ...targets[severity], [name]: text } })
                  }
                />
              );
            })}
          </div>
        ))}
      </div>
      <p className="text-small text-muted">
        Such as 15 min, 4 h or 1 h 30 min. A change moves the due times of open incidents.
      </p>
    </div>
  );
}
