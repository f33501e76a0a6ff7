import type { ReactNode } from "react";
import { NotFoundPage } from "@/components/shell/failure-pages";

export const metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return <NotFoundPage />;
}
