import { redirect } from "next/navigation";
import { pagesFor } from "@/components/shell/pages";
import { currentPerson } from "@/lib/server/auth/page-access";

export default async function Page(): Promise<never> {
  const [start] = pagesFor((await currentPerson())?.permissions ?? []);
  // Every role has a page, so only someone who is not signed in has none.
  redirect(start?.path ?? "/login");
}
