import type { Tone } from "@/components/ui/badge";
import { addressStateLabels, deviceStateLabels } from "@/lib/model/cases/response";
import { capitalised, counted, labelOf } from "@/lib/model/text/words";
import type { Lane, LaneState } from "./graph";

interface Look {
  text: string;
  tone: Tone;
}

/** In the order of how much they need a person. */
const stateTones: Record<LaneState, Tone> = {
  none: "warning",
  unknown: "caution",
  awaitingApproval: "accent",
  isolating: "accent",
  blocking: "accent",
  releasing: "accent",
  isolated: "neutral",
  blocked: "neutral",
  released: "neutral",
};

export function stateLook({ kind, state }: Lane): Look | null {
  if (state === null) return null;
  const labels = kind === "address" ? addressStateLabels : deviceStateLabels;
  return { text: labelOf(labels, state), tone: stateTones[state] };
}

const nouns: Record<Lane["kind"], [one: string, many?: string]> = {
  workstation: ["workstation"],
  laptop: ["laptop"],
  server: ["server"],
  mobile: ["mobile device"],
  device: ["other device"],
  address: ["outside address", "outside addresses"],
  none: ["other source"],
};

/** "42 workstations" */
export function foldName(lanes: [Lane, ...Lane[]]): string {
  return counted(lanes.length, ...nouns[lanes[0].kind]);
}

/** "30 not isolated", then "12 isolated": what most needs a person comes first. */
export function stateCounts(lanes: Lane[]): Look[] {
  return Object.keys(stateTones).flatMap((state) => {
    const alike = lanes.filter((lane) => lane.state === state);
    const look = alike[0] && stateLook(alike[0]);
    if (!look) return [];
    const word = state === "unknown" ? state : look.text.toLowerCase();
    const many = state === "awaitingApproval" ? "await approval" : word;
    return { ...look, text: counted(alike.length, word, many) };
  });
}

function kindLabel({ kind, device }: Lane): string {
  if (kind === "none") return "Such as a firewall";
  if (kind === "device") return device?.id === null ? "Not in the inventory" : "Device";
  return capitalised(nouns[kind][0]);
}

/** "Laptop · finance07" */
export function laneFacts(lane: Lane): string {
  const [user, ...others] = lane.users;
  return [
    kindLabel(lane),
    lane.isProtected && "protected",
    lane.device?.match === "name" && lane.device.id !== null && "matched by name",
    user && (others.length > 0 ? `${user} +${others.length}` : user),
  ]
    .filter(Boolean)
    .join(" · ");
}
