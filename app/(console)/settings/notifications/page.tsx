import type { ReactNode } from "react";
import { NotificationsScreen } from "@/components/settings/notifications/notifications-screen";

export const metadata = { title: "Notifications" };

export default function Page(): ReactNode {
  return <NotificationsScreen />;
}
