import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { TextLink } from "./text-link";

/**
 * Follows a sentence that sends someone to the vendor's console, if its address is known. Without
 * `account`, it must be right for every account that the page shows.
 */
export function ConsoleLink({ account }: { account?: string }): ReactNode {
  const { accounts, consoleUrls } = useMe();
  const chosen = useAccount();
  const only = account ?? chosen;
  const ids = only === undefined ? accounts.map(({ id }) => id) : [only];
  const [url, ...others] = new Set(ids.map((id) => consoleUrls[id]));
  if (url === undefined || others.length > 0) return null;
  return (
    <span className="whitespace-nowrap">
      <TextLink href={url} target="_blank">
        Open WatchGuard Cloud
        <ExternalLink className="ml-1 inline size-3 align-baseline" />
        <span className="sr-only"> in a new tab</span>
      </TextLink>
    </span>
  );
}
