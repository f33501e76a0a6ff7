import type { ReactNode } from "react";
import { Join } from "@/components/auth/join";
import { signInOptions } from "@/lib/server/auth/page-access";

export const metadata = { title: "Set your password" };

export default async function Page(): Promise<ReactNode> {
  return <Join {...await signInOptions()} />;
}
