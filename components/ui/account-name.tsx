import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { Untrusted } from "./untrusted";

export function AccountName({ id }: { id: string }): ReactNode {
  const account = useMe().accounts.find((candidate) => candidate.id === id);
  return <Untrusted>{account?.name ?? id}</Untrusted>;
}
