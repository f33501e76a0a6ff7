import type { ReactNode } from "react";
import { PeopleScreen } from "@/components/people/people-screen";

export const metadata = { title: "People" };

export default function Page(): ReactNode {
  return <PeopleScreen />;
}
