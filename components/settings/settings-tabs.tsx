"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Permitted } from "@/components/shell/access";
import { PageTabs } from "@/components/shell/page-tabs";
import { permitted } from "@/components/shell/pages";
import { tabAt, tabsOf } from "@/components/shell/tabs";
import { useMe } from "@/lib/client/me";

const tabs = tabsOf["/settings"];

/** A tab's permission also guards its page, and those below it. */
export function SettingsTabs({ children }: { children: ReactNode }): ReactNode {
  const { permissions } = useMe();
  const pathname = usePathname();
  const needed = tabAt(tabs, pathname)?.permission;
  return (
    <PageTabs label="Settings" tabs={permitted(tabs, permissions)}>
      {needed ? <Permitted to={needed}>{children}</Permitted> : children}
    </PageTabs>
  );
}
