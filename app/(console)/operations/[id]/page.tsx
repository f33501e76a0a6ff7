import type { ReactNode } from "react";
import { ReceiptPage } from "@/components/operations/receipt-page";

export const metadata = { title: "Receipt" };

export default async function Page({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <ReceiptPage id={decodeURIComponent((await params).id)} />;
}
