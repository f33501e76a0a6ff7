"use client";

import type { ReactNode } from "react";
import { SettingsPage } from "@/components/settings/settings-page";
import { useCan } from "@/lib/client/me";
import { BrowserSection } from "./browser-section";
import { WebhooksSection } from "./webhooks-section";

export function NotificationsScreen(): ReactNode {
  return (
    <SettingsPage title="Notifications">
      <BrowserSection />
      {useCan("notifications:manage") && <WebhooksSection />}
    </SettingsPage>
  );
}
