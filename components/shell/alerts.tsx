import { useBrowserNotices } from "@/lib/client/use-browser-notices";
import { useTitleCount } from "@/lib/client/use-title-count";

/** Notifies a person who is looking at another tab. It renders nothing. */
export function Alerts(): null {
  useTitleCount();
  useBrowserNotices();
  return null;
}
