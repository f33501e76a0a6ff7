import type { ReactNode } from "react";
import { NewRulePage } from "@/components/rules/editor/editor-pages";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "New rule" };

export default function Page(): ReactNode {
  return (
    <Permitted to="rules:manage">
      <NewRulePage />
    </Permitted>
  );
}
