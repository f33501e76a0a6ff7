import type { AcceptedRiskTables } from "./tables/accepted-risks";
import type { AccountTables } from "./tables/accounts";
import type { ActivityTables } from "./tables/activity";
import type { BrandingTables } from "./tables/branding";
import type { CaseTables } from "./tables/cases";
import type { ClockTables } from "./tables/clocks";
import type { CustomerReportTables } from "./tables/customer-reports";
import type { DeviceTables } from "./tables/devices";
import type { EventTables } from "./tables/events";
import type { EvidenceTables } from "./tables/evidence";
import type { FoundationTables } from "./tables/foundation";
import type { IncidentTables } from "./tables/incidents";
import type { MfaTables } from "./tables/mfa";
import type { MirrorTables } from "./tables/mirror";
import type { NotificationTables } from "./tables/notifications";
import type { OperationTables } from "./tables/operations";
import type { OverviewTables } from "./tables/overview";
import type { PatchTables } from "./tables/patches";
import type { PeopleTables } from "./tables/people";
import type { RuleTables } from "./tables/rules";
import type { ScheduleTables } from "./tables/schedules";
import type { SnapshotTables } from "./tables/snapshots";
import type { SoftwareTables } from "./tables/software";
import type { TaskTables } from "./tables/tasks";
import type { WatchlistTables } from "./tables/watchlists";

export interface Tables
  extends
    FoundationTables,
    PeopleTables,
    AccountTables,
    BrandingTables,
    MirrorTables,
    IncidentTables,
    ActivityTables,
    ClockTables,
    CaseTables,
    EvidenceTables,
    DeviceTables,
    NotificationTables,
    OperationTables,
    RuleTables,
    WatchlistTables,
    AcceptedRiskTables,
    OverviewTables,
    CustomerReportTables,
    TaskTables,
    ScheduleTables,
    EventTables,
    PatchTables,
    SoftwareTables,
    SnapshotTables,
    MfaTables {}
