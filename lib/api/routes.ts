import { z } from "zod";
import * as accounts from "./accounts";
import * as actions from "./actions";
import * as activity from "./activity";
import * as audit from "./audit";
import * as branding from "@/lib/api/reports/branding";
import * as caseList from "@/lib/api/cases/case-list";
import * as caseResponse from "@/lib/api/cases/response";
import * as caseTraffic from "@/lib/api/cases/traffic";
import * as cases from "@/lib/api/cases/cases";
import * as connections from "./connections";
import * as containment from "./containment";
import * as demo from "./demo";
import * as deployment from "./devices/deployment";
import * as devices from "./devices/devices";
import * as events from "./events";
import * as exploitedFlaws from "./exploited";
import * as fixes from "@/lib/api/risk/fixes";
import * as incidents from "./incidents";
import * as indicators from "@/lib/api/watchlists/indicators";
import * as investigation from "./investigation";
import * as licences from "@/lib/api/reports/licences";
import * as grants from "./mfa/grants";
import * as mfa from "./mfa/mfa";
import * as notifications from "./notifications/notifications";
import * as webhooks from "./notifications/webhooks";
import * as operations from "./operations";
import * as overview from "./overview";
import * as patches from "@/lib/api/patches/patches";
import * as invitations from "./people/invitations";
import * as me from "./people/me";
import * as people from "./people/people";
import * as profile from "./people/profile";
import * as reports from "@/lib/api/reports/reports";
import * as responseTimes from "@/lib/api/reports/response-times";
import * as risk from "@/lib/api/risk/risk";
import { route, type Route } from "./route";
import * as rules from "./rules";
import * as schedules from "./schedules";
import * as software from "./software";
import * as sync from "./sync";
import * as tasks from "./tasks";
import * as views from "./views";
import * as watchlists from "@/lib/api/watchlists/watchlists";

export const getOpenApi = route({
  method: "GET",
  path: "/openapi.json",
  summary: "This document",
  permission: "signedIn",
  response: z.record(z.string(), z.unknown()),
});

const declarations: Record<string, Route | z.ZodType> = {
  ...incidents,
  ...caseList,
  ...cases,
  ...caseTraffic,
  ...caseResponse,
  ...branding,
  ...actions,
  ...containment,
  ...devices,
  ...deployment,
  ...investigation,
  ...operations,
  ...rules,
  ...indicators,
  ...watchlists,
  ...tasks,
  ...schedules,
  ...overview,
  ...risk,
  ...events,
  ...patches,
  ...exploitedFlaws,
  ...fixes,
  ...software,
  ...responseTimes,
  ...licences,
  ...reports,
  ...mfa,
  ...grants,
  ...notifications,
  ...webhooks,
  ...views,
  ...sync,
  ...connections,
  ...accounts,
  ...me,
  ...invitations,
  ...profile,
  ...people,
  ...activity,
  ...audit,
  ...demo,
  getOpenApi,
};

/** Every route by its name. A test fails if a route file's declaration is not among them. */
export const routes = new Map(
  Object.entries(declarations).flatMap(([name, one]) =>
    "path" in one ? [[name, one] as const] : [],
  ),
);
