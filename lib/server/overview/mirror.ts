import { z } from "zod";
import { licence } from "@/lib/model/devices/deployment";
import { counter, dashboards } from "@/lib/model/overview/overview";
import { licenceList } from "@/lib/model/reports/licence-list";
import { mirroredFigure } from "@/lib/server/core/sync/figure";
import { readEventCounters, readSecurityOverview } from "@/lib/upstream/endpoint/counters";
import { readLicences } from "@/lib/upstream/endpoint/deployment";
import { unreadableResponse } from "@/lib/upstream/failure";

const lists = [dashboards.overview];
const counting = { lists, periods: [1, 7, 30], value: z.array(counter) };

export const securityOverview = mirroredFigure({
  ...counting,
  name: "securityOverview",
  noun: { one: "detection total", many: "detection totals" },
  read: readSecurityOverview,
});

export const eventCounters = mirroredFigure({
  ...counting,
  name: "eventCounters",
  noun: { one: "event counter", many: "event counters" },
  calls: 2,
  read: readEventCounters,
});

export const mirroredLicences = mirroredFigure({
  name: "licences",
  noun: { one: "licence", many: "licences" },
  lists: [...lists, licenceList.name],
  value: z.array(licence),
  async read(endpoint) {
    const { items, unreadable } = await readLicences(endpoint);
    if (unreadable > 0) throw unreadableResponse("a list of licences that can all be read");
    return items;
  },
});
