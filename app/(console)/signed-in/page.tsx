import type { ReactNode } from "react";
import { SignedInAgain } from "@/components/auth/signed-in-again";

export const metadata = { title: "Signed in" };

export default function Page(): ReactNode {
  return <SignedInAgain />;
}
