import type { Dialect } from "@/lib/model/connections/dialect";
import type { IncidentStatus } from "@/lib/model/incidents/incident";
import { problem } from "@/lib/model/problem";
import { dialects } from "@/lib/upstream/dialects";
import {
  isUpstreamProblem,
  refusedWith,
  unreadableResponse,
  UpstreamProblem,
} from "@/lib/upstream/failure";
import { text } from "@/lib/upstream/lenient";
import { readRecord, type WireRecord } from "@/lib/upstream/pages";
import type { Call } from "@/lib/upstream/requests";
import type { Transport } from "@/lib/upstream/transport";
import { Collection } from "./collection";
import { sign, type SignedComment } from "./signature";
import { readStatus, statusToSend } from "./statuses";

/** The incident interface, for one account. */
export class IncidentClient {
  readonly incidents = this.collection(false);
  /** A provider's own incidents, and those of every account that it manages. */
  readonly withManaged = this.collection(true);

  constructor(
    private readonly transport: Transport,
    private readonly account: string,
    readonly dialect: Dialect,
  ) {}

  /** With its comments and actions. */
  async get(id: string, withinMs?: number): Promise<WireRecord> {
    const query = { includeComments: true, includeActions: true };
    const json = await this.call({ method: "GET", path: ["incidents", id], query, withinMs });
    const record = readRecord(json);
    if (record?.id !== id) throw unreadableResponse("the incident that was asked for");
    // The vendor may omit these when they are empty, and the mirror's older values must not
    // survive.
    return { id, raw: { comments: [], actions: [], ...record.raw } };
  }

  /** Returns the incident if the upstream's response shows it with its new status. */
  async setStatus(
    id: string,
    change: SignedComment & { status: IncidentStatus },
  ): Promise<WireRecord | undefined> {
    const status = statusToSend(change.status, this.dialect);
    const body = { status, comment: sign(change) };
    const response = readRecord(
      await this.call({ method: "PATCH", path: ["incidents", id], body }),
    );
    const shown =
      response?.id === id && readStatus(text.parse(response.raw.status) ?? "") === change.status;
    return shown ? response : undefined;
  }

  /** Leaves the status as it is. */
  async comment(id: string, comment: SignedComment): Promise<void> {
    const body = { comment: sign(comment) };
    if (dialects[this.dialect].commentRoute) {
      try {
        await this.call({ method: "POST", path: ["incidents", id, "comments"], body });
        return;
      } catch (error) {
        // A gateway says that it has no such route in several ways, and not always in JSON.
        const noRoute =
          isUpstreamProblem(error) &&
          error.failure.kind === "unreadable" &&
          !error.failure.mayHaveActed;
        if (!noRoute && !refusedWith(error, 403, 404, 405, 501)) throw error;
      }
    }
    // This route needs a status with each comment, and any but the current one would undo someone's
    // change.
    const status = statusToSend(await this.statusOf(id), this.dialect);
    await this.call({ method: "PATCH", path: ["incidents", id], body: { status, ...body } });
  }

  private collection(tenants: boolean): Collection {
    return new Collection(
      (query) => this.call({ method: "GET", path: ["incidents"], query }),
      "timestamp",
      tenants,
    );
  }

  private async statusOf(id: string): Promise<string> {
    const { raw } = await this.get(id).catch((error: unknown) => {
      throw isUpstreamProblem(error)
        ? new UpstreamProblem({ ...error.failure, mayHaveActed: false })
        : error;
    });
    const word = text.parse(raw.status);
    if (word !== null) return readStatus(word);
    throw problem(409, "This incident has no status, which a comment needs. Set one with it.");
  }

  call(call: Omit<Call, "service">): Promise<unknown> {
    const path = ["v1", this.account, ...call.path];
    return this.transport.call({ ...call, service: "incidents", path });
  }
}
