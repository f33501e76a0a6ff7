"use client";

import type { ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { useMe } from "@/lib/client/me";
import { roleDescriptions } from "@/lib/model/people";

export function ProfileScreen(): ReactNode {
  const { email, role } = useMe();
  const { label, summary } = roleDescriptions[role];
  return (
    <SettingsPage title="Profile">
      <SettingsSection title={email} description={`${label}: ${summary}.`} />
    </SettingsPage>
  );
}
