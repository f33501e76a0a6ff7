import {
  filterOf,
  matching,
  oneOf,
  spanLength,
  spanPattern,
  type Rule,
} from "@/simulator/endpoint/filter";
import { deviceTypes, platforms } from "@/simulator/endpoint/records";
import { lastConnection } from "@/simulator/endpoint/wire";
import { readTime } from "@/simulator/world/time";
import type { Assessment } from "./assessment";
import { factorCodes, levels } from "./factors";

const byDevice: Rule<Assessment>[] = [
  oneOf(4005, Object.values(deviceTypes), ({ device }) => device.members.type),
  oneOf(4004, Object.values(platforms), ({ device }) => device.members.platform_id),
  matching(String.raw`101 Eq ([^\s"]+)`, (id) => (row) => row.device.id === id),
];

export const detectedRiskFilter = filterOf(byDevice);

export const deviceRiskFilter = filterOf<Assessment>([
  ...byDevice,
  oneOf(72001, Object.values(levels), ({ level }) => level),
  matching(`72002 Eq (${factorCodes.join("|")})`, (code) => {
    const index = factorCodes.indexOf(Number(code));
    return ({ results }) => typeof results[index] === "number";
  }),
  matching(`9001 NotAmongTheLast (${spanPattern})`, (span) => {
    const now = Date.now();
    const since = now - spanLength(span);
    return ({ device }) => (readTime(lastConnection(device, now)) ?? 0) < since;
  }),
]);
