import type { ReactNode } from "react";
import { ProfileScreen } from "@/components/settings/profile/profile-screen";

export const metadata = { title: "Profile" };

export default function Page(): ReactNode {
  return <ProfileScreen />;
}
