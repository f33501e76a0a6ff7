import type { Tone } from "@/components/ui/badge";
import type { jobStatusLabels } from "@/lib/model/tasks/task-job";

interface Look {
  tone: Tone;
  /** Its colour in the progress bar. */
  mark: string;
}

const looks = new Map<string, Look>(
  Object.entries({
    succeeded: { tone: "neutral", mark: "bg-accent" },
    failed: { tone: "danger", mark: "bg-danger-mark" },
    expired: { tone: "warning", mark: "bg-warning-mark" },
    timedOut: { tone: "warning", mark: "bg-warning-mark/55" },
    cancelled: { tone: "neutral", mark: "bg-edge" },
    cancelling: { tone: "accent", mark: "bg-neutral-mark" },
    inProgress: { tone: "accent", mark: "bg-accent/50" },
    pending: { tone: "neutral", mark: "bg-line" },
  } satisfies Record<keyof typeof jobStatusLabels, Look>),
);

export function lookOf(status: string): Look {
  return looks.get(status) ?? { tone: "caution", mark: "bg-caution-mark" };
}
