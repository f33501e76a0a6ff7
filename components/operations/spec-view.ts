import type { ReactNode } from "react";
import type { RecordKey } from "@/lib/model/lists/list";

export interface SpecView {
  /** What it does, and whether that can be undone. */
  effect: ReactNode;
  /** Exactly what is sent, as `Fact`s. */
  facts: ReactNode;
  isDangerous: boolean;
  /** The page of one of its targets, if that has one. */
  targetPath: ((target: RecordKey) => string) | null;
}
