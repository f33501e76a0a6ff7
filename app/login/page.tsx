import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignIn } from "@/components/auth/sign-in";
import { startPath } from "@/components/shell/pages";
import { localPath } from "@/lib/model/auth/local-path";
import { explainSsoRefusal } from "@/lib/model/auth/sso-refusals";
import { currentPerson, signInOptions } from "@/lib/server/auth/page-access";

export const metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ next?: unknown; refused?: unknown }>;
}

export default async function Page({ searchParams }: Props): Promise<ReactNode> {
  const { next, refused } = await searchParams;
  const returnTo = localPath(next);
  const me = await currentPerson();
  if (me) redirect(returnTo === "/" ? startPath(me.permissions) : returnTo);
  return (
    <SignIn returnTo={returnTo} refusal={explainSsoRefusal(refused)} {...await signInOptions()} />
  );
}
