import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import type { MissingData } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";

/** Each of these reads costs upstream calls, so none is refetched automatically. */
export const upstreamRead = { staleTime: MINUTE, refetchInterval: false } as const;

export type Reading<Item> = UseQueryResult<{ items: Item[]; incomplete: MissingData[] }>;

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-lg border">
      <Section title={title}>{children}</Section>
    </div>
  );
}

interface Props<Item> {
  title: string;
  reading: Reading<Item>;
  /** What to say when there are none. */
  absence: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A card with its own query, whose failure does not affect the others. */
export function ListCard<Item>({ title, reading, absence, children }: Props<Item>): ReactNode {
  const { data, error, isPending, refetch } = reading;
  const what = `the ${title.toLowerCase()}`;
  return (
    <Card title={title}>
      {isPending && <Loading>{`Loading ${what}…`}</Loading>}
      {error && <ReadFailure what={what} reason={error.message} onRetry={refetch} />}
      {data && <MissingDataList missing={data.incomplete} />}
      {data && data.items.length > 0 && children(data.items)}
      {data?.items.length === 0 && data.incomplete.length === 0 && (
        <p className="text-muted">{absence}</p>
      )}
    </Card>
  );
}
