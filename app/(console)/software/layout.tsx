import type { ReactNode } from "react";
import { Permitted } from "@/components/shell/access";
import { SoftwareTabs } from "@/components/software/software-screens";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Permitted to="risk:read">
      <SoftwareTabs>{children}</SoftwareTabs>
    </Permitted>
  );
}
