import type { ReactNode } from "react";
import { statusLabels } from "@/lib/model/incidents/incident";
import { dispositionChoices } from "./disposition-keys";
import type { DraftStatus } from "./use-comment-draft";

const choices: (DraftStatus & { label: string })[] = [
  { label: "Keep the status" },
  { label: `Set to ${statusLabels.new}`, status: "new" },
  { label: `Set to ${statusLabels.viewed}`, status: "viewed" },
  ...dispositionChoices.map(({ value, label }) => ({
    label: `Close as ${label.toLowerCase()}`,
    status: "closed" as const,
    disposition: value,
  })),
];

interface Props extends DraftStatus {
  disabled: boolean;
  onChange: (choice: DraftStatus) => void;
}

/** The status to set together with a comment. */
export function CommentStatus({ status, disposition, disabled, onChange }: Props): ReactNode {
  return (
    <select
      aria-label="Status to set with it"
      className="mr-auto h-7.5 min-w-0 field px-1.5"
      disabled={disabled}
      value={choices.find((one) => one.status === status && one.disposition === disposition)?.label}
      onChange={({ target }) => {
        const choice = choices[target.selectedIndex];
        onChange({ status: choice?.status, disposition: choice?.disposition });
      }}
    >
      {choices.map(({ label }) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
}
