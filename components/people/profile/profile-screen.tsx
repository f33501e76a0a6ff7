"use client";

import type { ReactNode } from "react";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { useMe } from "@/lib/client/me";
import { roleDescriptions } from "@/lib/model/people/people";
import { Appearance } from "./appearance";
import { ChangePassword } from "./change-password";
import { Tokens } from "./tokens";

export function ProfileScreen(): ReactNode {
  const { email, role, usesPassword } = useMe();
  const { label, summary } = roleDescriptions[role];
  return (
    <SettingsPage title="Profile">
      <SettingsSection
        title={email}
        description={`${label}. ${summary}.${usesPassword ? "" : " You sign in without a Parapet password."}`}
        actions={usesPassword && <ChangePassword />}
      />
      <Appearance />
      <Tokens />
    </SettingsPage>
  );
}
