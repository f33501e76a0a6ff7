import type { FleetTables } from "./tables/fleet";
import type { FoundationTables } from "./tables/foundation";
import type { HelpdeskTables } from "./tables/helpdesk";
import type { MirrorTables } from "./tables/mirror";
import type { NotificationTables } from "./tables/notifications";
import type { OperationTables } from "./tables/operations";
import type { PeopleTables } from "./tables/people";
import type { PostureTables } from "./tables/posture";
import type { TriageTables } from "./tables/triage";

export interface Tables
  extends
    FoundationTables,
    PeopleTables,
    MirrorTables,
    TriageTables,
    FleetTables,
    NotificationTables,
    OperationTables,
    PostureTables,
    HelpdeskTables {}
