import type { ReactNode } from "react";
import { CasePage } from "@/components/cases/case-page";
import type { RecordKey } from "@/lib/model/lists/list";

export const metadata = { title: "Case" };

export default async function Page({ params }: { params: Promise<RecordKey> }): Promise<ReactNode> {
  const { account, id } = await params;
  return <CasePage account={decodeURIComponent(account)} id={decodeURIComponent(id)} />;
}
