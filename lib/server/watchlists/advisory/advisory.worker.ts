import { task } from "@/lib/threads/task";
import { readAdvisory } from "./read";

export default task(({ bytes, now }: { bytes: Uint8Array; now: number }) =>
  readAdvisory(bytes, now),
);
