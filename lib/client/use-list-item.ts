import type { ListRoute } from "@/lib/api/list-route";
import type { RecordKey } from "@/lib/model/lists/list";
import { quote } from "@/lib/model/search/tokens";
import { useApiQuery } from "./use-api-query";

export interface ItemReading<Item> {
  /** Null if the list does not hold it, and undefined until that is known. */
  item: Item | null | undefined;
  error: Error | null;
  onRetry: () => unknown;
}

/** Follows one record of a list that has no route for a single one. */
export function useListItem<Item extends { id: string }>(
  route: ListRoute<Item>,
  { account, id }: RecordKey,
): ItemReading<Item> {
  const { data, error, refetch } = useApiQuery(
    route,
    { query: { account, q: `id:${quote(id)}` } },
    { follows: route.list.name },
  );
  const item = data && (data.items.find((one) => one.id === id) ?? null);
  return { item, error, onRetry: refetch };
}
