import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { TextAreaField } from "@/components/ui/text-area-field";
import { TickField } from "@/components/ui/tick-field";
import { scanScope, scanScopeLabels } from "@/lib/model/tasks/scan";
import {
  minuteChoices,
  scanDefaults,
  scanExclusionLabels,
  scanExclusions,
  scanSwitches,
  scanSwitchLabels,
  type ScanDraft,
} from "./scan-draft";

const scopes = scanScope.options.map((value) => ({ value, label: scanScopeLabels[value] }));
const usualWindows = [60, 240, 720, 1_440, 4_320, 10_080, 43_200];

interface Props {
  draft: ScanDraft;
  /** The sentence for a setting, which the API names under `options`. */
  error: (path: string) => string | undefined;
  /** What the task is called if it is given no name. */
  defaultName: string;
  onChange: (change: Partial<ScanDraft>) => void;
}

function MoreOptions({ draft, error, defaultName, onChange }: Props): ReactNode {
  const isChanged =
    draft.windowMinutes !== scanDefaults.windowMinutes ||
    scanSwitches.some((name) => draft[name] !== scanDefaults[name]) ||
    scanExclusions.some((name) => draft[name].trim() !== "");
  return (
    <details className="group">
      <summary className="flex w-fit cursor-pointer items-center gap-2 rounded py-0.5 text-muted hover:text-ink">
        <ChevronRight className="group-open:rotate-90" />
        Detection, exclusions, task name{isChanged && " (changed)"}
      </summary>
      <div className="mt-2 space-y-3">
        <div>
          {scanSwitches.map((name) => (
            <TickField key={name} checked={draft[name]} onChange={(on) => onChange({ [name]: on })}>
              {scanSwitchLabels[name]}
            </TickField>
          ))}
        </div>
        <div className="grid gap-3 sm:grid-cols-3">
          {scanExclusions.map((name) => (
            <TextAreaField
              isList
              key={name}
              label={scanExclusionLabels[name]}
              value={draft[name]}
              fieldError={error(`options.${name}`)}
              onChange={(text) => onChange({ [name]: text })}
            />
          ))}
        </div>
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            label="Task name"
            value={draft.name}
            placeholder={defaultName}
            fieldError={error("options.name")}
            onChange={(name) => onChange({ name })}
          />
          <SelectField
            label="Wait for an offline device"
            choices={minuteChoices(usualWindows, draft.windowMinutes)}
            value={String(draft.windowMinutes)}
            onChange={(value) => onChange({ windowMinutes: Number(value) })}
          />
        </div>
        <TextField
          label="Task description"
          value={draft.description}
          fieldError={error("options.description")}
          onChange={(description) => onChange({ description })}
        />
      </div>
    </details>
  );
}

/** Every setting of a scan, whether it runs now or by a schedule. */
export function ScanFields(props: Props): ReactNode {
  const { draft, error, onChange } = props;
  return (
    <>
      <div className="sm:w-1/2 sm:pr-1.5">
        <SelectField
          label="What to scan"
          choices={scopes}
          value={draft.scope}
          onChange={(value) => onChange({ scope: scanScope.parse(value) })}
        />
      </div>
      {draft.scope === "specifiedItems" && (
        <TextAreaField
          isList
          label="Files and folders"
          value={draft.items}
          fieldError={error("options.items")}
          onChange={(items) => onChange({ items })}
        />
      )}
      <MoreOptions {...props} />
    </>
  );
}
