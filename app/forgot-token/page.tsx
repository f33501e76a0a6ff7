import type { ReactNode } from "react";
import { LinkPage } from "@/components/mfa/link-page";

export const metadata = { title: "Sign in without your phone", robots: { index: false } };

export default function Page(): ReactNode {
  return <LinkPage />;
}
