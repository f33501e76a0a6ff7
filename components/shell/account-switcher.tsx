import { ChevronsUpDown } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { pagesFor } from "./pages";

const parsers = {
  account: parseAsString,
  open: parseAsString,
  user: parseAsString,
  grant: parseAsString,
};

export function AccountSwitcher({ onSwitch }: { onSwitch: () => void }): ReactNode {
  const { accounts, permissions } = useMe();
  const current = useAccount();
  const [, setUrl] = useQueryStates(parsers, { history: "push" });
  const pathname = usePathname();
  const router = useRouter();
  if (accounts.length < 2) return null;

  // An open record belongs to one account, so switching leaves it for its list.
  function switchTo(account: string | undefined): void {
    const list = pagesFor(permissions).find(({ path }) => pathname.startsWith(`${path}/`));
    if (list) router.push(withAccount(list.path, account));
    else void setUrl({ account: account ?? null, open: null, user: null, grant: null });
    onSwitch();
  }

  const choices = [
    { value: "", label: "All accounts" },
    ...accounts.map(({ id }) => ({ value: id, label: <AccountName id={id} /> })),
  ];
  const trigger = (
    <Button className="mb-1 w-full">
      <span className="sr-only">Account:</span>
      <span className="flex-1 truncate text-left">
        {current === undefined ? "All accounts" : <AccountName id={current} />}
      </span>
      <ChevronsUpDown className="text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        choices={choices}
        chosen={current ?? ""}
        onChoose={(id) => switchTo(id || undefined)}
      />
    </Menu>
  );
}
