import { useBrowserNotices } from "@/lib/client/use-browser-notices";
import { useTitleCount } from "@/lib/client/use-title-count";

/** Reaches a person who is looking at another tab. It draws nothing in the page. */
export function Alerts(): null {
  useTitleCount();
  useBrowserNotices();
  return null;
}
