import type { ReactNode } from "react";
import { ActionsScreen } from "@/components/operations/actions-screen";

export const metadata = { title: "Actions" };

export default function Page(): ReactNode {
  return <ActionsScreen />;
}
