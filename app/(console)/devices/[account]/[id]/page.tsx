import type { ReactNode } from "react";
import { DevicePage } from "@/components/devices/device-page";
import type { RecordKey } from "@/lib/model/list";

export const metadata = { title: "Device" };

export default async function Page({ params }: { params: Promise<RecordKey> }): Promise<ReactNode> {
  const { account, id } = await params;
  return <DevicePage account={decodeURIComponent(account)} id={decodeURIComponent(id)} />;
}
