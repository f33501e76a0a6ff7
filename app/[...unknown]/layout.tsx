import type { ReactNode } from "react";
import { SignInGuard } from "@/components/auth/sign-in-guard";
import { Shell } from "@/components/shell/shell";
import { shellStart } from "@/lib/server/auth/page-access";

/** A wrong URL keeps the shell for someone who is signed in, and asks nobody to sign in for it. */
export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const start = await shellStart();
  if (!start) return children;
  return (
    <Shell signedIn={start.me} revisions={start.revisions}>
      {children}
      <SignInGuard me={start.me} />
    </Shell>
  );
}
