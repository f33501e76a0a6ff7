import { ChevronsUpDown } from "lucide-react";
import { useParams, usePathname, useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { keepClaimedFocus } from "@/components/ui/claimed-focus";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { deferred } from "@/components/ui/deferred";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { AccountStandIn, type ChoicesProps } from "./account-field";
import { pagesFor } from "./pages";

const AccountChoices = deferred(
  async () => (await import("./account-choices")).AccountChoices,
  AccountStandIn,
);

const parsers = { account: parseAsString, open: parseAsString };
/** Cannot collide with an account id. */
const all = { id: "*", name: "All accounts" };

/** Keeps the tab and the search. From another account's record, it goes to the list. */
function useSwitch(): (account: string | undefined) => void {
  const { permissions } = useMe();
  const [, setUrl] = useQueryStates(parsers, { history: "push" });
  const record = useParams<{ account?: string; id?: string }>();
  const pathname = usePathname();
  const router = useRouter();
  return (account) => {
    const leaves = record.id !== undefined && account !== undefined && account !== record.account;
    const list = pagesFor(permissions).find(({ path }) => pathname.startsWith(`${path}/`));
    if (leaves && list) router.push(withAccount(list.path, account));
    else void setUrl({ account: account ?? null, open: null });
  };
}

function Choices(props: Pick<ChoicesProps, "accounts" | "chosen" | "onChoose">): ReactNode {
  const [text, setText] = useState("");
  return (
    <CrashBoundary noun="list">
      <AccountChoices {...props} text={text} onType={setText} />
    </CrashBoundary>
  );
}

export function AccountSwitcher({ onSwitch }: { onSwitch: () => void }): ReactNode {
  const { accounts } = useMe();
  const current = useAccount();
  const switchTo = useSwitch();
  const [isOpen, setOpen] = useState(false);
  // A tab that is in an account which has gone needs a way out, however few are left.
  const isStranded = current !== undefined && !accounts.some(({ id }) => id === current);
  if (accounts.length < 2 && !isStranded) return null;

  const chosen = current ?? all.id;
  function choose(id: string): void {
    setOpen(false);
    if (id !== chosen) switchTo(id === all.id ? undefined : id);
    onSwitch();
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button className="mb-1 w-full">
          <span className="sr-only">Account:</span>
          <span className="flex-1 truncate text-left">
            {current === undefined ? all.name : <AccountName id={current} />}
          </span>
          <ChevronsUpDown className="text-muted" />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          onCloseAutoFocus={keepClaimedFocus}
          aria-label="Switch account"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-72 outline-none"
        >
          <Choices accounts={[all, ...accounts]} chosen={chosen} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
