import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { FirstAdmin } from "@/components/auth/first-admin";
import { signInOptions } from "@/lib/server/auth/page-access";

export const metadata = { title: "Create the first admin" };

export default async function Page(): Promise<ReactNode> {
  const { needsFirstAdmin } = await signInOptions();
  return needsFirstAdmin ? <FirstAdmin /> : redirect("/login");
}
