import { deleteActions, findActions, saveActions } from "@/lib/db/actions/actions";
import type { Action } from "@/lib/model/actions/action";
import { actionList } from "@/lib/model/actions/action-list";
import { HOUR, SECOND } from "@/lib/model/time/time";
import { shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
import { readEverything } from "@/lib/upstream/incidents/full-pass";
import { readAction } from "@/lib/upstream/incidents/read-action";

export const mirroredActions: MirroredResource<Action> = {
  ...shownIn(actionList),
  passEveryMs: 6 * HOUR,
  comesLast: true,
  readAll: (upstream, take) => readEverything(upstream.actions.ofAccount, take),
  feed: {
    // Those that Parapet starts are followed by their operation, far more often than this.
    pollEveryMs: 30 * SECOND,
    collection: (upstream) => upstream.actions.ofAccount,
    recordStates: async (db, account, ids) =>
      (await findActions(db, account, ids)).map(({ id, timestamp, status }) => ({
        id,
        createdAt: timestamp === null ? 0 : Date.parse(timestamp),
        settled: status !== "inProgress",
      })),
  },
  toItem: readAction,
  save: saveActions,
  remove: deleteActions,
};
