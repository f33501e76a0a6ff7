"use client";

import type { ReactNode } from "react";
import { RecordPage } from "@/components/ui/record-page";
import { Receipt } from "./receipt";

export function ReceiptPage({ id }: { id: string }): ReactNode {
  return (
    <RecordPage title="Receipt" list={{ label: "All operations", path: "/operations" }}>
      {(controls) => <Receipt id={id} controls={controls} />}
    </RecordPage>
  );
}
