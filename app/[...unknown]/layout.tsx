import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { currentPerson } from "@/lib/server/auth/page-access";

/** A wrong URL keeps the shell for someone who is signed in, and asks nobody to sign in for it. */
export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const me = await currentPerson();
  return me ? <Shell signedIn={me}>{children}</Shell> : children;
}
