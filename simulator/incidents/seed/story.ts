import type { Threat } from "./threat";

/** One incident that is written out in full. */
export interface Scene {
  threat: Threat;
  host: string;
  ageMs: number;
  remote?: string;
  occurrences?: number;
  /** An operator has viewed the incident and left this comment. */
  comment?: string;
}

export const indicator = {
  type: "Indicator of Attack",
  category: "IOA",
  response: "detected",
} as const;
