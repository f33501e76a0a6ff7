import type { ReactNode } from "react";
import { EventScreen } from "@/components/events/event-screen";

export const metadata = { title: "Events" };

export default function Page(): ReactNode {
  return <EventScreen />;
}
