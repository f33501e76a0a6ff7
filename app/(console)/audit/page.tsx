import type { ReactNode } from "react";
import { AuditScreen } from "@/components/audit/audit-screen";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "Audit" };

export default function Page(): ReactNode {
  return (
    <Permitted to="audit:read">
      <AuditScreen />
    </Permitted>
  );
}
