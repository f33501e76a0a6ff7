import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ConsoleLink } from "@/components/ui/console-link";
import { TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { factorSeverity, factorSeverityLabels, type RiskSetting } from "@/lib/model/risk/risk";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { labelOf } from "@/lib/model/text/words";
import { whyFixed, type FactorEdit } from "./risk-draft";

const layout = "grid grid-cols-2 gap-x-4 gap-y-1.5 px-3.5 @2xl:grid-cols-[1fr_10rem_8rem]";

/** Each control has a label of its own, so screen readers skip these. */
export function SettingsHeader(): ReactNode {
  return (
    <div
      aria-hidden
      className={clsx(layout, "border-b py-2 text-small font-medium text-muted @max-2xl:hidden")}
    >
      <span>Factor</span>
      <span>Severity</span>
      <span>Recommended</span>
    </div>
  );
}

interface Props {
  setting: RiskSetting;
  edit: FactorEdit;
  fieldError: string | undefined;
  isReadOnly: boolean;
  onEdit: (edit: FactorEdit) => void;
}

export function SettingRow({ setting, edit, fieldError, isReadOnly, onEdit }: Props): ReactNode {
  const { factor, recommendedSeverity } = setting;
  const words = wordsFor(factor);
  const { enabled, severity, threshold } = { ...setting, ...edit };
  const reason = whyFixed(setting);
  const offered = factorSeverity.options.filter(
    (choice) => choice !== "byIndicator" || factor === "recentIndicators",
  );
  const departs = severity !== recommendedSeverity;
  return (
    <fieldset
      aria-label={words.label}
      disabled={isReadOnly || reason !== null}
      className={clsx(layout, "min-w-0 items-center border-b py-2 last:border-b-0")}
    >
      <div className="@max-2xl:col-span-2">
        <div className="flex items-center gap-2">
          <TickField
            checked={enabled === true}
            onChange={(enabled) => onEdit({ ...edit, enabled })}
          >
            <span className="font-medium">{words.label}</span>
          </TickField>
          {enabled !== true && <Badge tone="neutral">{enabled === null ? "Unknown" : "Off"}</Badge>}
          {Object.keys(edit).length > 0 && <Badge tone="accent">Edited</Badge>}
        </div>
        <p className="pl-5.5 text-small text-muted">
          {words.meaning} {reason && <span className="font-medium text-ink">{reason}</span>}{" "}
          {reason !== null && setting.supported && <ConsoleLink />}
        </p>
      </div>
      <select
        aria-label="Severity"
        value={severity}
        className="h-8 field px-1.5 disabled:text-muted @max-2xl:ml-5.5"
        onChange={({ target }) => onEdit({ ...edit, severity: factorSeverity.parse(target.value) })}
      >
        {[...new Set([...offered, setting.severity])].map((choice) => (
          <option key={choice} value={choice} disabled={!offered.some((one) => one === choice)}>
            {labelOf(factorSeverityLabels, choice)}
          </option>
        ))}
      </select>
      <p
        className={clsx("@max-2xl:text-small", departs ? "font-medium text-warning" : "text-muted")}
      >
        <span className="@2xl:sr-only">Recommended: </span>
        {labelOf(factorSeverityLabels, recommendedSeverity)}
      </p>
      {words.threshold && (
        <div className="col-span-full pb-1 pl-5.5 text-small">
          <TextField
            label={words.threshold}
            inputMode="numeric"
            value={threshold ?? ""}
            fieldError={fieldError}
            className="max-w-24 text-body disabled:text-muted"
            onChange={(typed) => onEdit({ ...edit, threshold: typed })}
          />
        </div>
      )}
    </fieldset>
  );
}
