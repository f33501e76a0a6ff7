import type { ReactNode } from "react";
import { HelpdeskTabs } from "@/components/mfa/helpdesk-tabs";
import { Permitted } from "@/components/shell/access";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Permitted to="mfa:test">
      <HelpdeskTabs>{children}</HelpdeskTabs>
    </Permitted>
  );
}
