import { toast } from "sonner";
import { z } from "zod";
import { addComment, updateIncident } from "@/lib/api/incidents";
import { useInAccount } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import { newKey } from "@/lib/client/use-request-operation";
import { useStored } from "@/lib/client/use-stored";
import { disposition, incidentStatus, type Incident } from "@/lib/model/incidents/incident";
import { keyOf } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { useIncidentChange } from "./use-incident-change";
import { useIncidentWrite } from "./use-incident-write";

const storedDraft = z
  .object({
    text: z.string(),
    /** To be set together with the comment. */
    status: incidentStatus.optional(),
    disposition: disposition.optional(),
    /** Kept with the text, because a send can fail after the person has moved on. */
    failure: z.string().optional(),
    /** Set from the first send until an edit, so that sending again cannot post it twice. */
    idempotencyKey: z.string().optional(),
  })
  .catch({ text: "" });
type Draft = z.infer<typeof storedDraft>;
export type DraftStatus = Pick<Draft, "status" | "disposition">;

interface CommentDraft extends Draft {
  edit: (change: Partial<Draft>) => void;
  /** With the status that the draft holds, unless another is given. */
  send: (withStatus?: DraftStatus) => Promise<void>;
  isBusy: boolean;
}

/** This person's unsent comment on one incident. Only a send that succeeds clears it. */
export function useCommentDraft(incident: Incident): CommentDraft {
  const params = { account: incident.account, id: incident.id };
  const [draft, save] = useStored(`draft:${keyOf(params)}`, storedDraft);
  const comment = useIncidentWrite(addComment, params, "comment");
  const update = useIncidentWrite(updateIncident, params, "comment");
  const { announce } = useIncidentChange(incident, "status");
  const { text } = draft;
  // Nothing is closed without a disposition, whatever this browser has kept.
  const chosen = {
    status: draft.status === "closed" && !draft.disposition ? undefined : draft.status,
    disposition: draft.disposition,
  };

  const inAccount = useInAccount(params.account);

  async function send(withStatus: DraftStatus = chosen): Promise<void> {
    const { status, disposition } = withStatus;
    if (text.trim() === "" || comment.isBusy) return;
    const idempotencyKey = draft.idempotencyKey ?? newKey();
    save({ text, status, disposition, idempotencyKey });
    try {
      const response = await (status
        ? update.send({ params, body: { status, disposition, comment: text }, idempotencyKey })
        : comment.send({ params, body: { text }, idempotencyKey }));
      if (response) {
        save(null);
        if (status) announce({ status, disposition }, response);
        else toast(`Comment added${inAccount}`);
      }
    } catch (error) {
      // Sending again after being told of a colleague's change is a new decision.
      const kept = statusOf(error) === 409 && status ? undefined : idempotencyKey;
      save({ text, status, disposition, idempotencyKey: kept, failure: messageOf(error) });
      toast.error(`A comment${inAccount} could not be sent`, {
        description: `It is kept as a draft${status ? ", with its change of status" : ""}.`,
      });
    }
  }

  return {
    ...draft,
    ...chosen,
    edit: (change) => save(change.text === "" ? null : { text, ...chosen, ...change }),
    send,
    isBusy: comment.isBusy,
  };
}
