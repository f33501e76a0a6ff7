import type { ReactNode } from "react";
import { SettingsTabs } from "@/components/settings/settings-tabs";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <SettingsTabs>{children}</SettingsTabs>;
}
