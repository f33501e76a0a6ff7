import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInGuard } from "@/components/auth/sign-in-guard";
import { Shell } from "@/components/shell/shell";
import { localPath, signInPath } from "@/lib/model/auth/local-path";
import { shellStart } from "@/lib/server/auth/page-access";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const start = await shellStart();
  if (!start) redirect(signInPath(localPath((await headers()).get("X-Parapet-Path"))));
  return (
    <Shell signedIn={start.me} revisions={start.revisions}>
      {children}
      <SignInGuard me={start.me} />
    </Shell>
  );
}
