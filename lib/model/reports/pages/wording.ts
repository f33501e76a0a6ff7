import type { Block } from "@/lib/model/reports/document";
import { counted, formatCount } from "@/lib/model/text/words";

export const NOT_READ = "Not read";

export const heading = (text: string): Block => ({ kind: "heading", text });
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });
export const caption = (text: string): Block => ({ kind: "caption", text });

/** "1 was", "2 were" */
export function were(count: number): string {
  return counted(count, "was", "were");
}

/** "45 s", "1 h 5 min", "3 d 2 h". Business hours are never given as days, which would mislead. */
export function formatDuration(seconds: number, inBusinessHours = false): string {
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const pair = (large: string, small: number, unit: string): string =>
    small === 0 ? large : `${large} ${small} ${unit}`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return pair(`${Math.floor(minutes / 60)} h`, minutes % 60, "min");
  const hours = Math.round(minutes / 60);
  if (inBusinessHours) return `${formatCount(hours)} h`;
  return pair(`${Math.floor(hours / 24)} d`, hours % 24, "h");
}

/** A whole percentage that is 100 only for all, and 0 only for none. */
export function percentOf(part: number | null, whole: number | null): number | null {
  if (part === null || !whole) return null;
  if (part === 0) return 0;
  return part >= whole ? 100 : Math.min(99, Math.max(1, Math.round((100 * part) / whole)));
}

/** Says so if a list holds only the first of what there is. */
export function cutShort(shown: number, total: number): Block[] {
  if (shown >= total) return [];
  return [caption(`These are the first ${formatCount(shown)} of ${formatCount(total)}.`)];
}
