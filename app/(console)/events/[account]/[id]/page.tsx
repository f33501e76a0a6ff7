import type { ReactNode } from "react";
import { EventPage } from "@/components/events/event-page";
import type { RecordKey } from "@/lib/model/lists/list";

export const metadata = { title: "Event" };

export default async function Page({ params }: { params: Promise<RecordKey> }): Promise<ReactNode> {
  const { account, id } = await params;
  return <EventPage account={decodeURIComponent(account)} id={decodeURIComponent(id)} />;
}
