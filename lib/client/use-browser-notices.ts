import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { z } from "zod";
import { listNotices } from "@/lib/api/notifications/notifications";
import { reveal } from "@/lib/model/text/hidden-characters";
import { SECOND } from "@/lib/model/time/time";
import { call } from "./call";
import { useMe } from "./me";
import { readStored, writeStored } from "./storage";
import { useStored } from "./use-stored";

const ASK_EVERY = 5 * SECOND;
const MAX_AT_ONCE = 3;
const choice = z.boolean().catch(false);

const cursorKey = (email: string): string => `parapet:${email}:notices-through`;

/** Browsers offer these only over HTTPS or on loopback. */
export function canNotify(): boolean {
  return "Notification" in window && "locks" in navigator;
}

/** Whether this person has opted in, in this browser. Opting in starts from the present. */
export function useNoticeChoice(): [boolean, (isOn: boolean) => Promise<void>] {
  const { email } = useMe();
  const [isOn, store] = useStored("notices", choice);
  return [
    isOn,
    async (wanted) => {
      if (wanted) writeStored(cursorKey(email), (await call(listNotices, {})).through);
      store(wanted);
    },
  ];
}

async function showNew(email: string, open: (path: string) => void): Promise<void> {
  const after = readStored(cursorKey(email)) ?? undefined;
  const signal = AbortSignal.timeout(30 * SECOND);
  const { items, total, summary, through } = await call(listNotices, { query: { after } }, signal);
  writeStored(cursorKey(email), through);
  if (after === undefined) return;
  const together = { ...summary, timestamp: through, text: "", accountNames: "" };
  for (const notice of total > MAX_AT_ONCE ? [together] : items.reverse()) {
    const body = reveal(`${notice.text}\n${notice.accountNames}`.trim());
    const shown = new Notification(reveal(notice.title), { body, tag: notice.timestamp });
    shown.addEventListener("click", () => {
      shown.close();
      window.focus();
      open(notice.path);
    });
  }
}

/**
 * Only the tab that holds the lock polls, even in the background. When it closes, another takes
 * over.
 */
export function useBrowserNotices(): void {
  const { email } = useMe();
  const [isOn] = useNoticeChoice();
  const router = useRouter();
  useEffect(() => {
    if (!isOn || !canNotify()) return;
    const ended = new AbortController();
    async function keepAsking(): Promise<void> {
      while (!ended.signal.aborted) {
        // Errors can be ignored: the shell's banner reports outages, and the next poll returns what
        // was missed.
        if (Notification.permission === "granted")
          await showNew(email, (path) => router.push(path)).catch(() => undefined);
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
      }
    }
    navigator.locks
      .request(cursorKey(email), { signal: ended.signal }, keepAsking)
      .catch(() => undefined);
    return () => ended.abort();
  }, [email, isOn, router]);
}
