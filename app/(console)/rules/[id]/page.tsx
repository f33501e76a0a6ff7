import type { ReactNode } from "react";
import { RulePage } from "@/components/rules/rule-page";

export const metadata = { title: "Rule" };

export default async function Page({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <RulePage id={decodeURIComponent((await params).id)} />;
}
