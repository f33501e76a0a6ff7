import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { NoPages } from "@/components/shell/access";
import { pagesFor } from "@/components/shell/pages";
import { currentPerson } from "@/lib/server/auth/page-access";

export default async function Page(): Promise<ReactNode> {
  const [start] = pagesFor((await currentPerson())?.permissions ?? []);
  return start ? redirect(start.path) : <NoPages />;
}
