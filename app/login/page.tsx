import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignIn } from "@/components/auth/sign-in";
import { startPath } from "@/components/shell/pages";
import { localPath } from "@/lib/model/local-path";
import { currentPerson, signInOptions } from "@/lib/server/auth/page-access";

export const metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ next?: unknown }>;
}

export default async function Page({ searchParams }: Props): Promise<ReactNode> {
  const returnTo = localPath((await searchParams).next);
  const me = await currentPerson();
  if (me) redirect(returnTo === "/" ? startPath(me.permissions) : returnTo);
  return <SignIn returnTo={returnTo} {...await signInOptions()} />;
}
