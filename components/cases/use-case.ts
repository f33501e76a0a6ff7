import { useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { toast } from "sonner";
import { triageTitle } from "@/components/incidents/triage";
import { sayDisabledReason } from "@/components/incidents/use-incident-change";
import type { tickCaseStep } from "@/lib/api/cases/response";
import {
  getCase,
  updateCase,
  type addCaseIncidents,
  type mergeCase,
  type removeCaseIncident,
} from "@/lib/api/cases/cases";
import { useCan, useInAccount, useMe } from "@/lib/client/me";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import type { CaseDetail } from "@/lib/model/cases/case";
import type { Case } from "@/lib/model/cases/case-summary";
import { caseList } from "@/lib/model/cases/case-list";
import { deviceList } from "@/lib/model/devices/device-list";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { operationList } from "@/lib/model/operations/operation-list";
import { messageOf } from "@/lib/model/problem";

export const readOnlyReason = "Your role can read cases, but not change or comment on them.";

/** Follows a case. Its devices and its to-do list change without the case itself changing. */
export function useCase({ account, id }: RecordKey): UseQueryResult<CaseDetail> {
  const args = { params: { account, id } };
  useApiQuery(getCase, args, { follows: deviceList.name });
  useApiQuery(getCase, args, { follows: operationList.name });
  return useApiQuery(getCase, args, { follows: caseList.name });
}

/** A write to a case, whose response goes straight on screen. */
export function useCaseWrite<
  R extends
    | typeof updateCase
    | typeof addCaseIncidents
    | typeof mergeCase
    | typeof removeCaseIncident
    | typeof tickCaseStep,
>(route: R, { account, id }: RecordKey, purpose: string): ApiMutation<R> {
  const client = useQueryClient();
  return useApiMutation(route, {
    subject: `case ${keyOf({ account, id })}`,
    purpose,
    onResponse: async (detail) => {
      const queryKey = queryKeyOf(getCase, { params: { account, id } });
      await client.cancelQueries({ queryKey });
      client.setQueryData<CaseDetail>(queryKey, detail);
    },
  });
}

export interface CaseChanges {
  assign: (assignee: string | null) => void;
  takeDisabledReason: string | false;
  /** Assigns it to the person signed in. */
  take: () => void;
  reopen: () => void;
  /** Closes the incidents that a closed case has left open. */
  closeRest: () => void;
}

type Change = ({ assignee: string | null } | Pick<Case, "status">) & { revision?: number };

/** The changes that need no dialog. */
export function useCaseChanges(shown: Case): CaseChanges {
  const { account, id, number, assignee, status, revision } = shown;
  const { email } = useMe();
  const { send, isBusy } = useCaseWrite(updateCase, { account, id }, "triage");
  const name = `Case ${number}${useInAccount(account)}`;

  async function write(attempt: string, body: Change, onDone: () => void): Promise<void> {
    try {
      const changed = await send({ params: { account, id }, body });
      if (changed) onDone();
      else toast("Another change is still being sent", { description: name });
    } catch (error) {
      toast.error(`Could not ${attempt}: ${name}`, {
        description: messageOf(error),
        duration: Infinity,
        action: { label: "Dismiss", onClick: () => undefined },
      });
    }
  }

  const say = (title: string) => (): void => void toast(title, { description: name });

  // No Undo: its incidents may have had different assignees, which one request cannot bring back.
  const assign = (to: string | null): void =>
    void write("assign", { assignee: to }, say(triageTitle({ assignee: to })));

  const takeDisabledReason = useCan("incidents:triage")
    ? (status === "closed" && "It is closed.") ||
      (assignee === email && "It is yours already.") ||
      (isBusy && "A change is being sent.")
    : readOnlyReason;
  return {
    assign,
    takeDisabledReason,
    take: () => (takeDisabledReason ? sayDisabledReason(takeDisabledReason) : assign(email)),
    reopen: () =>
      void write("reopen", { status: "open" }, say("Reopened, with the incidents that it closed")),
    closeRest: () =>
      void write("close", { status: "closed", revision }, say("Closing its open incidents")),
  };
}
