import { clsx } from "clsx";
import { Menu as MenuIcon, Search, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Brand } from "@/components/ui/brand";
import { IconButton } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { useAccount } from "@/lib/client/use-account";
import { AccountSwitcher } from "./account-switcher";
import { PageLinks, navigationRow } from "./page-links";
import { PersonMenu } from "./person-menu";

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
        <button
          type="button"
          aria-keyshortcuts="Control+K"
          className={navigationRow}
          onClick={onSearch}
        >
          <Search />
          <span className="flex-1">Search</span>
          <KeyHint>Ctrl K</KeyHint>
        </button>
        <PageLinks onNavigate={fold} />
        <PersonMenu onShowKeys={onShowKeys} />
      </div>
    </nav>
  );
}
