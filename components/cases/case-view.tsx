import type { ReactNode } from "react";
import { CommentForm } from "@/components/incidents/comment-form";
import { Cards } from "@/components/ui/dashboard-card";
import { Loading } from "@/components/ui/empty-state";
import { WarnedOf } from "@/components/ui/missing-data-note";
import { Notice } from "@/components/ui/notice";
import { RecordFrame } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { getOperation } from "@/lib/api/operations";
import { useCan } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { CaseDetail } from "@/lib/model/cases/case";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { operationList } from "@/lib/model/operations/operation-list";
import { operationPath, searchPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { CaseCaption, CaseHeader } from "./case-header";
import { CaseSpread } from "./case-spread";
import { CaseTimeline } from "./case-timeline";
import { CaseTodo } from "./case-todo";
import { useCase, useCaseChanges } from "./use-case";
import { useCaseComment } from "./use-case-comment";

const absence = {
  title: "There is no such case",
  reason: "It may have been deleted, or belong to an account that you cannot see.",
};

/** A closed case must not pass for done while the vendor has yet to close its incidents. */
function LeftOpen({ detail }: { detail: CaseDetail }): ReactNode {
  const { account, id, openIncidentCount, closeOperation } = detail;
  const { closeRest } = useCaseChanges(detail);
  const canTriage = useCan("incidents:triage");
  const { data: operation, isLoading } = useApiQuery(
    getOperation,
    { params: { id: closeOperation ?? "" }, query: { targetLimit: 0 } },
    { enabled: closeOperation !== null, follows: operationList.name },
  );
  const receipt = closeOperation !== null && (
    <TextLink href={operationPath(closeOperation)}>See the receipt</TextLink>
  );
  if (isLoading || operation?.state === "running") {
    return (
      <div className="flex gap-3">
        <Loading>{`Closing ${counted(openIncidentCount, "incident")}…`}</Loading>
        {receipt}
      </div>
    );
  }
  return (
    <Notice tone="warning">
      <div className="flex flex-wrap gap-x-3">
        <p>
          The case is closed, but{" "}
          <TextLink href={searchPath("/incidents", `${openIncidentsQuery} case:${id}`, account)}>
            {counted(openIncidentCount, "incident is", "incidents are")} still open
          </TextLink>
          .
        </p>
        {receipt}
        {canTriage && (
          <button type="button" className="font-medium underline" onClick={closeRest}>
            Close {counted(openIncidentCount, "incident")}
          </button>
        )}
      </div>
    </Notice>
  );
}

interface Props {
  record: RecordKey;
  /** Only for the side panel. */
  controls?: ReactNode;
  onClosed?: () => void;
  /** If given, the comment box takes the focus, and then calls this. */
  commentRequest?: () => void;
}

/** A case, in the side panel or on a page of its own. */
export function CaseView({ record, controls, onClosed, commentRequest }: Props): ReactNode {
  const { data, error, refetch } = useCase(record);
  const detail = statusOf(error) === 404 ? null : data;
  const comment = useCaseComment(detail ?? record, record.id);
  const canTriage = useCan("incidents:triage");
  return (
    <div className="@container flex h-full flex-col">
      <div className="min-h-0 flex-1">
        <RecordFrame
          noun="case"
          item={detail}
          error={error}
          onRetry={refetch}
          absence={absence}
          caption={(detail) => <CaseCaption detail={detail} />}
          controls={controls}
        >
          {(detail) => (
            <>
              <CaseHeader detail={detail} onClosed={onClosed} />
              <div className="space-y-3 px-3 py-3.5 @md:px-5">
                {detail.status === "closed" && detail.openIncidentCount > 0 && (
                  <LeftOpen detail={detail} />
                )}
                <Cards>
                  <CaseSpread detail={detail} />
                </Cards>
                <div className="grid grid-cols-1 gap-3 @5xl:grid-cols-[minmax(0,1fr)_21rem]">
                  <WarnedOf value={detail.response.incomplete}>
                    {/* Where there is one column, what is left to do comes before the long timeline. */}
                    <div className="grid grid-cols-1 @5xl:order-last">
                      <Cards>
                        <CaseTodo detail={detail} />
                      </Cards>
                    </div>
                    <Cards>
                      <CaseTimeline detail={detail} />
                    </Cards>
                  </WarnedOf>
                </div>
              </div>
            </>
          )}
        </RecordFrame>
      </div>
      {detail && canTriage && (
        <CommentForm
          draft={comment}
          onEdit={comment.edit}
          onSend={() => void comment.send()}
          focusRequest={commentRequest}
        />
      )}
    </div>
  );
}
