import type { ReactNode } from "react";
import { deviceLabels } from "@/lib/model/devices/device";
import { healthyStates } from "@/lib/model/devices/device-health";
import { unmanagedStatusLabels } from "@/lib/model/devices/unmanaged-device";
import { labelOf } from "@/lib/model/text/words";
import { Badge, type Tone } from "./badge";
import { Missing, Untrusted } from "./untrusted";

interface Scale {
  labels: Record<string, string>;
  /** What is known to be fine, and so is plain text. Anything else is a badge. */
  fine: readonly string[];
  /** The tone of each badge that is not a warning. */
  tones?: Record<string, Tone>;
}

const { state, update, isolation, licence } = deviceLabels;
const failures = { error: "danger", installError: "danger" } as const;

const scales = {
  protection: { labels: state, fine: ["enabled"], tones: { ...failures, disabled: "danger" } },
  part: { labels: state, fine: healthyStates.part, tones: failures },
  update: { labels: update, fine: ["current", "undefined"], tones: { awaitingRestart: "caution" } },
  isolation: { labels: isolation, fine: ["none"], tones: { releasing: "accent" } },
  licence: { labels: licence, fine: ["assigned"] },
  installation: {
    labels: unmanagedStatusLabels,
    fine: ["discovered", "undefined"],
    tones: { installing: "accent", error: "danger" },
  },
} satisfies Record<string, Scale>;

interface Props {
  of: keyof typeof scales;
  value: string | undefined;
}

/** A state in words. One that the upstream left out is a dash, except for protection as a whole. */
export function DeviceState({ of, value = "unknown" }: Props): ReactNode {
  if (value === "unknown" && of !== "protection") return <Missing />;
  const { labels, fine, tones }: Scale = scales[of];
  const label = <Untrusted>{labelOf(labels, value)}</Untrusted>;
  if (fine.includes(value)) return <span className="text-muted">{label}</span>;
  return <Badge tone={tones?.[value] ?? "warning"}>{label}</Badge>;
}
