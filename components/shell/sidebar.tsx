import { clsx } from "clsx";
import { ChevronsUpDown, CircleUser, Menu as MenuIcon, Search, X } from "lucide-react";
import { useParams, usePathname, useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { AccountMention, AccountName } from "@/components/ui/account-name";
import { BareButton } from "@/components/ui/bare-button";
import { Brand } from "@/components/ui/brand";
import { Button, IconButton } from "@/components/ui/button";
import { keepClaimedFocus } from "@/components/ui/claimed-focus";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { signOut } from "@/lib/client/auth-form";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { countDrafts, discardDrafts } from "@/lib/client/use-stored";
import { roleDescriptions } from "@/lib/model/people/people";
import { messageOf } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { AccountStandIn, type ChoicesProps } from "./account-field";
import { navigationRow, PageLinks } from "./page-links";
import { pagesFor } from "./pages";

const AccountChoices = deferred(
  async () => (await import("./account-choices")).AccountChoices,
  AccountStandIn,
);
const ZoneChoices = deferred(async () => (await import("./zone-choices")).ZoneChoices);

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

function AccountSwitcher({ onSwitch }: { onSwitch: () => void }): ReactNode {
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

async function leave(email: string): Promise<void> {
  try {
    await signOut();
    discardDrafts(email);
    location.assign("/login");
  } catch (error) {
    toast.error("You are still signed in", { description: messageOf(error) });
  }
}

function DraftsDialog({ count, onClose }: { count: number; onClose: () => void }): ReactNode {
  const { email } = useMe();
  function confirm(): void {
    onClose();
    void leave(email);
  }
  return (
    <Dialog size="small" title={`Discard ${counted(count, "draft")}?`} onClose={onClose}>
      <p>
        This browser holds comments or settings that you have not sent. Signing out removes them, so
        that nobody who uses it after you can read them.
      </p>
      <div className="flex flex-wrap justify-end gap-2 pt-1">
        <Button onClick={onClose}>Stay signed in</Button>
        <Button variant="danger" onClick={confirm}>
          Discard and sign out
        </Button>
      </div>
    </Dialog>
  );
}

function PersonMenu({ onShowKeys }: { onShowKeys: () => void }): ReactNode {
  const { email, role } = useMe();
  const [drafts, setDrafts] = useState(0);
  function askToLeave(): void {
    const count = countDrafts(email);
    if (count > 0) setDrafts(count);
    else void leave(email);
  }
  const trigger = (
    <BareButton className={navigationRow}>
      <CircleUser />
      <span className="truncate">{email}</span>
    </BareButton>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuLabel>Signed in as {roleDescriptions[role].label}</MenuLabel>
        <CrashBoundary noun="list">
          <ZoneChoices />
        </CrashBoundary>
        <MenuSeparator />
        <MenuItem onSelect={onShowKeys}>
          <span className="flex-1">Keys</span>
          <KeyHint>?</KeyHint>
        </MenuItem>
        <MenuItem onSelect={askToLeave}>Sign out</MenuItem>
      </Menu>
      {drafts > 0 && <DraftsDialog count={drafts} onClose={() => setDrafts(0)} />}
    </>
  );
}

interface Props {
  onSearch: () => void;
  onShowKeys: () => void;
}

/** A column on a wide screen; on a phone, a bar that unfolds. */
export function Sidebar({ onSearch, onShowKeys }: Props): ReactNode {
  const [isUnfolded, setUnfolded] = useState(false);
  const account = useAccount();
  const fold = (): void => setUnfolded(false);
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 flex-col bg-sunken px-2.5 max-md:border-b md:w-50 md:border-r"
    >
      <div className="flex h-11 shrink-0 items-center justify-between pl-2 md:h-12">
        <Brand />
        {account !== undefined && (
          <p className="min-w-0 flex-1 truncate px-3 text-right font-medium md:hidden">
            <AccountMention id={account} />
          </p>
        )}
        <IconButton
          label="Menu"
          aria-expanded={isUnfolded}
          className="md:hidden"
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {isUnfolded ? <X className="size-4.5" /> : <MenuIcon className="size-4.5" />}
        </IconButton>
      </div>
      <div className={clsx("flex flex-1 flex-col gap-1 pb-2.5", !isUnfolded && "max-md:hidden")}>
        <AccountSwitcher onSwitch={fold} />
        <BareButton aria-keyshortcuts="Control+K" className={navigationRow} onClick={onSearch}>
          <Search />
          <span className="flex-1">Search</span>
          <KeyHint>Ctrl K</KeyHint>
        </BareButton>
        <PageLinks onNavigate={fold} />
        <PersonMenu onShowKeys={onShowKeys} />
      </div>
    </nav>
  );
}
