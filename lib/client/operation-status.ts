import {
  outcomeWords,
  stateLabels,
  type Operation,
  type Outcome,
} from "@/lib/model/operations/operation";
import { formatCount } from "@/lib/model/text/words";

type Progress = Pick<Operation, "state" | "counts"> & Partial<Pick<Operation, "kind">>;

/** Outcomes that need attention come first. */
export const outcomesByConcern: readonly Outcome[] = [
  "failed",
  "unknown",
  "sending",
  "pending",
  "sent",
  "cancelled",
  "superseded",
  "confirmed",
];

export const displayStatusLabels = {
  ...stateLabels,
  finished: "Done",
  started: "Started",
  failed: "Failed",
  partlyFailed: "Partly failed",
  unknown: "Outcome unknown",
  unconfirmed: "Not yet confirmed",
  partlySent: "Partly sent",
  unsent: "Not sent",
  superseded: "Superseded",
  partlySuperseded: "Partly superseded",
} as const;
export type DisplayStatus = keyof typeof displayStatusLabels;

/** The state to show. "Finished" is used only when every target is confirmed. */
export function displayStatusOf({ state, counts, kind }: Progress): DisplayStatus {
  if (state !== "finished") return state;
  const accepted = counts.confirmed + counts.sent;
  if (counts.failed > 0) return accepted + counts.unknown > 0 ? "partlyFailed" : "failed";
  if (counts.unknown > 0) return "unknown";
  if (counts.cancelled > 0) return accepted + counts.superseded > 0 ? "partlySent" : "unsent";
  if (counts.sent > 0) return "unconfirmed";
  if (counts.superseded > 0) return accepted > 0 ? "partlySuperseded" : "superseded";
  // Confirming a scan means that its task exists. The scan itself is still running.
  return kind === "scan" ? "started" : "finished";
}

/** The label for one target. A confirmed scan has only started, and has no results yet. */
export function outcomeLabel(kind: string, outcome: Outcome): string {
  return kind === "scan" && outcome === "confirmed"
    ? displayStatusLabels.started
    : outcomeWords[outcome].label;
}

/** "3 failed, 1,997 confirmed". */
export function tallyOf({ counts }: Pick<Operation, "counts">): string {
  return outcomesByConcern
    .filter((outcome) => counts[outcome] > 0)
    .map(
      (outcome) => `${formatCount(counts[outcome])} ${outcomeWords[outcome].label.toLowerCase()}`,
    )
    .join(", ");
}

export function unsentCount({ counts }: Pick<Operation, "counts">): number {
  return counts.pending + counts.sending;
}

/** The operation that requested an action, if one of these did. */
export function operationBehind(
  action: { id: string },
  operations: readonly Operation[],
): Operation | undefined {
  return operations.find(({ targets }) => targets.some(({ actionId }) => actionId === action.id));
}
