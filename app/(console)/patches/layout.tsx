import type { ReactNode } from "react";
import { PatchTabs } from "@/components/patches/patch-screens";
import { Permitted } from "@/components/shell/access";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Permitted to="risk:read">
      <PatchTabs>{children}</PatchTabs>
    </Permitted>
  );
}
