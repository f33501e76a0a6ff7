import type { Dialect } from "@/lib/model/connection";

interface Spellings {
  keyHeader: string;
  viewedStatus: string;
  /** Whether a comment may be accepted without a status. */
  commentRoute: boolean;
}

/** A dialect changes only what is sent. Reading accepts both. */
export const dialects: Record<Dialect, Spellings> = {
  generic: { keyHeader: "Service-API-Key", viewedStatus: "viewed", commentRoute: false },
  watchguard: { keyHeader: "WatchGuard-API-Key", viewedStatus: "read", commentRoute: true },
};
