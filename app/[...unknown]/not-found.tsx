import type { ReactNode } from "react";
import { WrongUrl } from "@/components/shell/wrong-url";

export const metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return <WrongUrl />;
}
