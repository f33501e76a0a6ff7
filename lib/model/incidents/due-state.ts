import { HOUR } from "@/lib/model/time/time";

export const dueLabels = {
  overdue: "Overdue",
  soon: "Within an hour",
  later: "Later",
  none: "None",
};
export type DueState = keyof typeof dueLabels;
export const SOON = HOUR;

export function dueStateOf(dueAt: number | null, now: number): DueState {
  if (dueAt === null) return "none";
  if (dueAt <= now) return "overdue";
  return dueAt - now <= SOON ? "soon" : "later";
}
