import { Command } from "cmdk";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Untrusted } from "@/components/ui/untrusted";
import { useMe } from "@/lib/client/me";
import { searchPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { keyOf } from "@/lib/model/held-list";
import type { ListPage, RecordKey } from "@/lib/model/list";
import { counted, humanize } from "@/lib/model/words";
import type { PaletteSource } from "./palette-sources";

interface Matches<Item> {
  source: PaletteSource<Item>;
  /** Empty if there is nothing to look for, or the person may not read the list. */
  search: string;
  page?: ListPage<Item>;
  error?: Error | null;
}

/** Nothing until the answer is for what is typed now, so that Enter never opens an older match. */
export function useMatches<Item>(source: PaletteSource<Item>, typed: string): Matches<Item> {
  const { route, limit } = source;
  const mayRead = useMe().permissions.some((held) => held === route.permission);
  const search = mayRead ? typed : "";
  const q = useDebounced(search, 150);
  const query = { q, account: useAccount(), limit };
  const { data, error } = useApiQuery(route, { query }, { enabled: q !== "", gcTime: 0 });
  return { source, search, ...(q === search && { page: data, error }) };
}

interface Props<Item> {
  matches: Matches<Item>;
  onGo: (path: string) => void;
}

export function PaletteMatches<Item extends RecordKey>({ matches, onGo }: Props<Item>): ReactNode {
  const { source, search, page, error } = matches;
  const { route, listPath, icon: Icon, pathOf, titleOf, detailsOf } = source;
  const { name, noun } = route.list;
  const account = useAccount();
  if (search === "") return null;
  return (
    <Command.Group heading={humanize(noun.many)}>
      <Command.Item
        value={`all ${name}`}
        className="option"
        onSelect={() => onGo(searchPath(listPath, search, account))}
      >
        <Search className="text-muted" />
        <span className="flex-1 truncate">List all that match “{search}”</span>
        <span className="text-muted" title={error?.message}>
          {error ? "—" : page && counted(page.total, noun.one, noun.many)}
        </span>
      </Command.Item>
      {page?.items.map((item) => (
        <Command.Item
          key={keyOf(item)}
          value={`${name} ${keyOf(item)}`}
          className="option"
          onSelect={() => onGo(withAccount(pathOf(item), account))}
        >
          <Icon className="text-muted" />
          <span className="flex-1 truncate">
            <Untrusted>{titleOf(item)}</Untrusted>
          </span>
          <span className="max-w-1/2 truncate text-muted">
            <AccountMention id={item.account} after=" · " />
            <Untrusted>{detailsOf(item).join(" · ")}</Untrusted>
          </span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}
