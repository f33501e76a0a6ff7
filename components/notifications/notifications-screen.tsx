"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { useCan, useMe } from "@/lib/client/me";
import { canNotify, useNoticeChoice } from "@/lib/client/use-browser-notices";
import { useOptimisticSave } from "@/lib/client/use-optimistic-save";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { WebhooksSection } from "./webhooks-section";

const blocked =
  "This browser blocks Parapet's notifications. Allow them in its settings for this site.";
const unsupported =
  "This browser shows no notifications here. They need HTTPS and a desktop browser.";

/** The first notification shows that they work, which a permission alone does not on a phone. */
async function askBrowser(): Promise<void> {
  if (!canNotify()) throw new Error(unsupported);
  if ((await Notification.requestPermission()) !== "granted") throw new Error(blocked);
  try {
    new Notification("Notifications are on", { body: "Keep a tab of Parapet open to get them." });
  } catch {
    throw new Error(unsupported);
  }
}

/** The permission is changed in the browser's own settings, after which the page has the focus again. */
function onFocus(listener: () => void): () => void {
  addEventListener("focus", listener);
  return () => removeEventListener("focus", listener);
}

function BrowserSection(): ReactNode {
  const { permissions } = useMe();
  const kinds = Object.values(noticeKinds).filter((kind) => permissions.includes(kind.permission));
  const [isOn, choose] = useNoticeChoice();
  const isGranted = useSyncExternalStore(
    onFocus,
    () => canNotify() && Notification.permission === "granted",
    () => true,
  );
  const { shown, save, error } = useOptimisticSave(
    "notices",
    { isOn },
    async (wanted: { isOn: boolean }) => {
      if (wanted.isOn) await askBrowser();
      await choose(wanted.isOn);
    },
  );

  if (kinds.length === 0) {
    const description = "Your role does not receive any of Parapet’s notifications.";
    return <SettingsSection title="In this browser" description={description} />;
  }
  return (
    <SettingsSection
      title="In this browser"
      description="While a tab of Parapet is open, even in the background. The tab's title always counts the open critical incidents, and the requests that you could approve."
    >
      <div>
        <TickField checked={shown.isOn} onChange={(on) => save({ isOn: on })}>
          <span className="font-medium">Show browser notifications</span>
        </TickField>
        <ul aria-label="What you are told of" className="list-disc pl-9 text-muted">
          {kinds.map(({ label }) => (
            <li key={label}>{label}</li>
          ))}
        </ul>
      </div>
      {error && <Notice tone="danger">{error.message}</Notice>}
      {!error && isOn && !isGranted && <Notice tone="warning">{blocked}</Notice>}
    </SettingsSection>
  );
}

export function NotificationsScreen(): ReactNode {
  return (
    <SettingsPage title="Notifications">
      <BrowserSection />
      {useCan("notifications:manage") && <WebhooksSection />}
    </SettingsPage>
  );
}
