import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInGuard } from "@/components/auth/sign-in-guard";
import { Shell } from "@/components/shell/shell";
import { localPath, signInPath } from "@/lib/model/auth/local-path";
import { currentPerson } from "@/lib/server/auth/page-access";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const me = await currentPerson();
  if (!me) redirect(signInPath(localPath((await headers()).get("X-Parapet-Path"))));
  return (
    <Shell signedIn={me}>
      {children}
      <SignInGuard me={me} />
    </Shell>
  );
}
