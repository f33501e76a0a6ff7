import type { ReactNode } from "react";
import { AccountProfileScreen } from "@/components/accounts/account-profile-screen";

export const metadata = { title: "Account profile" };

export default async function Page({
  params,
}: {
  params: Promise<{ account: string }>;
}): Promise<ReactNode> {
  return <AccountProfileScreen account={decodeURIComponent((await params).account)} />;
}
