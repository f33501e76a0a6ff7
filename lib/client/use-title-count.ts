import { useEffect } from "react";
import { getAttention } from "@/lib/api/notifications/notifications";
import { SECOND } from "@/lib/model/time/time";
import { useApiQuery } from "./use-api-query";

const countPrefix = /^\((\d+|\?)\) /;

function retitle(prefix: string): void {
  const bare = document.title.replace(countPrefix, "");
  if (bare !== "" && document.title !== prefix + bare) document.title = prefix + bare;
}

/** "(3) Incidents · Parapet". A count that cannot be read is "(?)", and never looks like none. */
export function useTitleCount(): void {
  const { data, error } = useApiQuery(
    getAttention,
    {},
    { refetchInterval: 5 * SECOND, refetchIntervalInBackground: true },
  );
  const count = data ? data.criticalIncidents + data.waitingRequests : 0;
  const prefix = error ? "(?) " : count > 0 ? `(${count}) ` : "";

  useEffect(() => {
    retitle(prefix);
    // Next resets the title on each navigation.
    const observer = new MutationObserver(() => retitle(prefix));
    observer.observe(document.head, { childList: true, subtree: true, characterData: true });
    return () => {
      observer.disconnect();
      retitle("");
    };
  }, [prefix]);
}
