import type { ReactNode } from "react";
import { EditRulePage } from "@/components/rules/editor/editor-pages";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "Edit rule" };

export default async function Page({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  return (
    <Permitted to="rules:manage">
      <EditRulePage id={decodeURIComponent(id)} />
    </Permitted>
  );
}
