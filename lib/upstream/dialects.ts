import type { Dialect } from "@/lib/model/connections/dialect";

interface Spellings {
  /** What messages call the other side, in the middle of a sentence. */
  vendor: string;
  keyHeader: string;
  viewedStatus: string;
  /** Whether a comment may be accepted without a status. */
  commentRoute: boolean;
  /** Commands that it knows by another name. */
  commands: Readonly<Record<string, string>>;
}

/** A dialect changes only what is sent. Reading accepts both. */
export const dialects: Record<Dialect, Spellings> = {
  generic: {
    vendor: "the vendor",
    keyHeader: "Service-API-Key",
    viewedStatus: "viewed",
    commentRoute: false,
    commands: {},
  },
  watchguard: {
    vendor: "WatchGuard",
    keyHeader: "WatchGuard-API-Key",
    viewedStatus: "read",
    commentRoute: true,
    commands: { blockProcess: "killProcess", deleteFile: "quarantineFile" },
  },
};
