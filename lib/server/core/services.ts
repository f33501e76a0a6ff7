import type { Logger } from "pino";
import type { Db } from "@/lib/db/engine/database";
import type { Clock } from "@/lib/model/time/time";
import type { Upstreams } from "@/lib/server/core/accounts/upstreams";
import type { RequestScope } from "@/lib/server/core/telemetry/log";
import type { Metrics } from "@/lib/server/core/telemetry/metrics";
import type { Workers } from "@/lib/threads/workers";
import type { Mailer } from "./mail/mailer";
import type { SecretCipher } from "./secret-cipher";
import type { Settings } from "./settings";
import type { MirroredResource } from "./sync/resource";

export interface Services {
  settings: Settings;
  /** Only the `demo` command sets this, in code: no setting can. */
  demo: { simulatorUrl: string } | null;
  now: Clock;
  log: Logger;
  requestScope: RequestScope;
  metrics: Metrics;
  /** Aborted as soon as the server is told to stop. */
  stopping: AbortController;
  db: Db;
  cipher: SecretCipher;
  upstreams: Upstreams;
  /** Null unless a mail server is set. */
  mailer: Mailer | null;
  /** All that the mirror keeps. Tell them apart by name: routes have their own copy of each. */
  resources: readonly MirroredResource[];
  jobs: { readonly healthy: boolean };
  workers: Workers;
}
