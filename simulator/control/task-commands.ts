import { z } from "zod";
import { findDevice } from "@/simulator/endpoint/device-routes";
import { malwareOn } from "@/simulator/endpoint/tasks/results";
import { runStatus } from "@/simulator/endpoint/tasks/records";
import { addTask } from "./added-tasks";
import { command, tenantOf, type ControlCommand } from "./command";
import { accountChoice, chosen } from "./device-commands";
import { members, recordRef } from "./messages";

const newJob = z.strictObject({
  id: z.string().optional(),
  date: z.string().optional(),
  statuses: z.array(members).optional(),
  results: z.array(members).optional(),
});

const newTask = z.strictObject({
  members: members.default({}),
  details: members.optional(),
  jobs: z.array(newJob).default([]),
});

const outcome = recordRef.strict().extend({
  status: z.int().default(runStatus.succeeded),
  detections: z.int().min(0).max(200_000).default(0),
});

export const taskCommands: Record<string, ControlCommand> = {
  "add-task": command(newTask, addTask),

  scans: command(accountChoice, (state, choice) => {
    const { account, scans } = chosen(state, choice.account);
    return scans.map((scan) => ({ account: account.accountId, ...scan }));
  }),

  "set-scan-outcome": command(outcome, (state, { account, id, status, detections }) => {
    const device = findDevice(tenantOf(state, account), id);
    const findings = malwareOn(state.tasks.random, device.members, detections);
    device.scanOutcome = { status, findings };
  }),
};
