import { Command } from "cmdk";
import { Check, ChevronsUpDown } from "lucide-react";
import { useParams, usePathname, useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Untrusted } from "@/components/ui/untrusted";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { accountsMatching } from "@/lib/model/account";
import { pagesFor } from "./pages";

const parsers = { account: parseAsString, open: parseAsString };
/** No account's id can be this. */
const all = { id: "*", name: "All accounts" };

/** Keeps the tab and the search. A record of another account is left for its list. */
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

function Choices({
  chosen,
  onChoose,
}: {
  chosen: string;
  onChoose: (id: string) => void;
}): ReactNode {
  const [text, setText] = useState("");
  const choices = accountsMatching([all, ...useMe().accounts], text);
  return (
    <Command
      loop
      label="Find an account"
      defaultValue={chosen}
      shouldFilter={false}
      vimBindings={false}
    >
      <Command.Input
        value={text}
        onValueChange={setText}
        placeholder="Find an account"
        className="h-9 w-full border-b px-3 outline-none"
      />
      <Command.List label="Accounts" className="max-h-[min(24rem,60dvh)] overflow-y-auto p-1">
        <Command.Empty className="p-2 text-muted">No account matches.</Command.Empty>
        {choices.map(({ id, name }) => (
          <Command.Item key={id} value={id} className="option" onSelect={() => onChoose(id)}>
            <span className="flex-1 truncate">
              <Untrusted>{name}</Untrusted>
            </span>
            {id === chosen && <Check />}
          </Command.Item>
        ))}
      </Command.List>
    </Command>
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
          aria-label="Switch account"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-72 outline-none"
        >
          <Choices chosen={chosen} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
