import { useQueryClient } from "@tanstack/react-query";
import type { Route } from "@/lib/api/route";
import { listSchedules } from "@/lib/api/schedules";
import { useCan, useMe } from "@/lib/client/me";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { roleDescriptions } from "@/lib/model/people/people";

/** Why this person cannot change schedules, if they cannot. */
export function useScheduleDisabledReason(): string | false {
  const { label } = roleDescriptions[useMe().role];
  return !useCan("schedules:manage") && `The ${label} role cannot manage schedules.`;
}

/** A write that stays pending until the list shows it. */
export function useScheduleWrite<R extends Route>(route: R, id: string): ApiMutation<R> {
  const client = useQueryClient();
  return useApiMutation(route, {
    subject: `schedule ${id}`,
    purpose: `${route.method} ${route.path}`,
    onResponse: () => client.invalidateQueries({ queryKey: [listSchedules.path] }),
  });
}
