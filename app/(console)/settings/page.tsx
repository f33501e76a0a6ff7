import type { ReactNode } from "react";
import { ProfileScreen } from "@/components/people/profile/profile-screen";

export const metadata = { title: "Profile" };

export default function Page(): ReactNode {
  return <ProfileScreen />;
}
