import type { ReactNode } from "react";
import { Permitted } from "@/components/shell/access";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <Permitted to="reports:read">{children}</Permitted>;
}
