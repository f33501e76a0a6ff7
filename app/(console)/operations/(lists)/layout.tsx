import type { ReactNode } from "react";
import { OperationsTabs } from "@/components/operations/operations-tabs";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <OperationsTabs>{children}</OperationsTabs>;
}
