import { Command } from "cmdk";
import { ArrowRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { keyOf } from "@/lib/client/stable-list";
import { withAccount } from "@/lib/client/use-account";
import type { ListPage } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import type { ListSearch } from "@/lib/model/search/everywhere";
import { formatCount } from "@/lib/model/text/words";
import { areas, pathOf, type Match } from "./palette-areas";

interface OptionProps {
  /** Unique in the palette. */
  id: string;
  icon: LucideIcon;
  aside?: ReactNode;
  onSelect: () => void;
  children: ReactNode;
}

export function PaletteOption({
  id,
  icon: Icon,
  aside,
  onSelect,
  children,
}: OptionProps): ReactNode {
  return (
    <Command.Item value={encodeURIComponent(id)} className="option" onSelect={onSelect}>
      <Icon className="text-muted" />
      <span className="flex min-w-0 flex-1 gap-x-3 max-sm:flex-col max-sm:py-1">
        <span className="truncate sm:flex-1">{children}</span>
        {aside && (
          <span className="truncate text-muted max-sm:text-small sm:max-w-3/5">{aside}</span>
        )}
      </span>
    </Command.Item>
  );
}

function Details({ match: { account, details, time } }: { match: Match }): ReactNode {
  const text = details.filter(Boolean).join(" · ");
  return (
    <>
      {text && <Untrusted>{text}</Untrusted>}
      {time && (
        <>
          {" · "}
          <Time value={time} as="ago" />
        </>
      )}
      {account !== null && <AccountMention id={account} before={text && " · "} />}
    </>
  );
}

interface Props extends ListSearch {
  page: ListPage<Match>;
  /** The account that was searched, if only one was. */
  account: string | undefined;
  onGo: (path: string) => void;
}

/** The first matches in one list, how many there are, and the way to them all. */
export function PaletteMatches({ area: name, q, page, account, onGo }: Props): ReactNode {
  const area = areas[name];
  const { many } = area.route.list.noun;
  if (page.total === 0) return null;
  return (
    <Command.Group value={name} heading={`${area.label} · ${formatCount(page.total)}`}>
      {page.items.map((match) => (
        <PaletteOption
          key={keyOf(match)}
          id={`${name} ${keyOf(match)}`}
          icon={area.icon}
          aside={<Details match={match} />}
          onSelect={() => onGo(withAccount(pathOf(area, q, match), account))}
        >
          <Untrusted>{match.title}</Untrusted>
        </PaletteOption>
      ))}
      <PaletteOption
        id={`all ${name}`}
        icon={ArrowRight}
        onSelect={() => onGo(searchPath(area.listPath, q, account))}
      >
        <span className="text-muted">
          {page.total > page.items.length
            ? `List all ${formatCount(page.total)} ${many}`
            : "Show in the list"}
        </span>
      </PaletteOption>
    </Command.Group>
  );
}
