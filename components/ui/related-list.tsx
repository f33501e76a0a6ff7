import type { ReactNode } from "react";
import type { ListQuery, ListRoute } from "@/lib/api/list-route";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { ListDefinition } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import { counted, humanize } from "@/lib/model/text/words";
import { Loading } from "./empty-state";
import { Section } from "./facts";
import { MissingDataList } from "./missing-data-list";
import { ReadFailure } from "./read-failure";
import { RecordLine, type Line } from "./record-line";
import { TextLink } from "./text-link";

interface Props<Item> {
  route: ListRoute<Item>;
  query: Pick<ListQuery, "q" | "account" | "sort">;
  /** The page that lists them all. */
  listPath: string;
  lineOf: (item: Item) => Line;
  /** By default, the noun. */
  title?: string;
  /** What to call the records here. By default, the list's own noun. */
  noun?: ListDefinition["noun"];
  shown?: number;
  /** What to say when there are none. */
  absence?: string;
}

/** The first few records of another list, and the way to the rest. */
export function RelatedList<Item>(props: Props<Item>): ReactNode {
  const { route, query, listPath, lineOf, title, shown = 5, absence } = props;
  const { name } = route.list;
  const { noun = route.list.noun } = props;
  const account = useAccount();
  const { data, error, refetch } = useApiQuery(
    route,
    { query: { ...query, limit: shown } },
    { follows: name },
  );
  return (
    <Section title={title ?? humanize(noun.many)}>
      {error && <ReadFailure what={`its ${noun.many}`} reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>{`Loading its ${noun.many}…`}</Loading>}
      {data && <MissingDataList missing={data.incomplete} />}
      {data?.total === 0 && data.incomplete.length === 0 && (
        <p className="text-muted">{absence ?? `No ${noun.many} on record.`}</p>
      )}
      <ul className="-mx-2 empty:hidden">
        {data?.items.map(lineOf).map((line) => (
          <RecordLine key={line.path} {...line} path={withAccount(line.path, account)} />
        ))}
      </ul>
      {data && data.total > shown && (
        <TextLink href={searchPath(listPath, query.q, query.account)}>
          All {counted(data.total, noun.one, noun.many)}
        </TextLink>
      )}
    </Section>
  );
}
