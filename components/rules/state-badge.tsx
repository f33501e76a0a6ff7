import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { modeLabels, type Rule, type RuleMode } from "@/lib/model/rules/rule";

const modeTones: Record<RuleMode, Tone> = { off: "neutral", observe: "caution", on: "accent" };

/** The mode or, in its place, what keeps the rule from running. */
export function RuleStateBadge({ rule: { mode, ended, stopped } }: { rule: Rule }): ReactNode {
  if (mode !== "off" && ended) return <Badge tone="warning">Ended</Badge>;
  if (mode !== "off" && stopped) return <Badge tone="danger">Stopped</Badge>;
  return <Badge tone={modeTones[mode]}>{modeLabels[mode]}</Badge>;
}
