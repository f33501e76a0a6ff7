import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInGuard } from "@/components/auth/sign-in-guard";
import { FirstConnection } from "@/components/connections/first-connection";
import { signInPath } from "@/lib/model/auth/local-path";
import { currentPerson } from "@/lib/server/auth/page-access";

export const metadata = { title: "Connect an account" };

export default async function Page(): Promise<ReactNode> {
  const me = await currentPerson();
  if (!me) redirect(signInPath("/setup/connect"));
  const isDue = me.accounts.length === 0 && me.permissions.includes("connections:manage");
  if (!isDue) redirect("/");
  return (
    <>
      <FirstConnection />
      <SignInGuard me={me} />
    </>
  );
}
