export const minute = 60_000;
export const hour = 60 * minute;
export const day = 24 * hour;

const eitherSpelling = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** `2023-03-02 18:52:20+00:00`, which has no fraction of a second. */
export function spacedTime(time: number): string {
  return `${isoTime(time).slice(0, 19).replace("T", " ")}+00:00`;
}

export function readTime(value: unknown): number | undefined {
  if (typeof value !== "string" || !eitherSpelling.test(value)) return undefined;
  const time = Date.parse(value.replace(" ", "T"));
  return Number.isNaN(time) ? undefined : time;
}
