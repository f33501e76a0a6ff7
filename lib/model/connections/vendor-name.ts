import type { Dialect } from "./connection";

/** Sentences are written with "the vendor". One about WatchGuard connections alone names it. */
export function namingVendor(
  sentence: string,
  dialects: readonly (Dialect | null | undefined)[],
): string {
  const isWatchGuard = dialects.length > 0 && dialects.every((one) => one === "watchguard");
  return isWatchGuard ? sentence.replaceAll(/\b[Tt]he vendor\b/g, "WatchGuard") : sentence;
}
