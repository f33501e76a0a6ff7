import { useQueryClient } from "@tanstack/react-query";
import { getMe } from "@/lib/api/people/me";
import { getSecurity, listChanges, listMembers } from "@/lib/api/people/people";
import { SECOND } from "@/lib/model/time/time";

/** Another admin may decide or change something at any time. */
export const keptFresh = { refetchInterval: 10 * SECOND };

/** Reads again all that a change to people or security can alter, the person's own role included. */
export function usePeopleRefresh(): () => Promise<unknown> {
  const client = useQueryClient();
  return () =>
    Promise.all(
      [listMembers, listChanges, getSecurity, getMe].map(({ path }) =>
        client.invalidateQueries({ queryKey: [path] }),
      ),
    );
}
