import { expect, test } from "vitest";
import type { Action } from "@/lib/model/actions/action";
import type { IncidentComment } from "@/lib/model/incidents/incident";
import type { Operation } from "@/lib/model/operations/operation";
import { timelineOf } from "./timeline-items";

const at = (time: string | null) => time && `2026-03-01T${time}:00.000Z`;
const action = (id: string, time: string) => ({ id, timestamp: at(time) }) as Action;
const comment = (id: string, time: string | null, more = {}) =>
  ({ id, timestamp: at(time), text: "Seen", newStatus: null, ...more }) as IncidentComment;
const keysOf = (comments: IncidentComment[], actions: Action[] = []) =>
  timelineOf({
    timestamp: at("09:00"),
    hosts: [],
    comments,
    actions,
    liftedBlocks: [],
    assignments: [],
  }).map(({ key }) => key);

test("comments and actions follow the detection in order of time, the undated last", () => {
  const comments = [comment("undated", null), comment("late", "09:30"), comment("early", "09:10")];
  const actions = [action("isolate", "09:10"), action("block", "08:59")];
  expect(keysOf(comments, actions)).toEqual([
    "detection",
    "action block",
    "action isolate",
    "comment early",
    "comment late",
    "comment undated",
  ]);
});

test("a change of status is shown without text, and a comment that says nothing is not", () => {
  const closing = comment("closing", "09:10", { text: "", newStatus: "closed" });
  const blank = comment("blank", "09:20", { text: "" });
  expect(keysOf([closing, blank])).toEqual(["detection", "comment closing"]);
});

test("a containment is one entry, which stands for its own actions and their comments", () => {
  const targets = [{ actionId: null }, { actionId: "stop" }];
  const containment = {
    id: "c",
    kind: "contain",
    reason: "Seen",
    requestedAt: at("09:05"),
    targets,
  };
  const comments = [
    comment("reason", "09:06", { actionId: "stop" }),
    comment("remark", "09:20", { actionId: "stop", text: "It came back" }),
  ];
  const actions = [action("stop", "09:06"), action("other", "09:10")];

  const entries = timelineOf(
    { timestamp: at("09:00"), hosts: [], comments, actions, liftedBlocks: [], assignments: [] },
    [containment as Operation],
  );

  expect(entries.map(({ key }) => key)).toEqual([
    "detection",
    "operation c",
    "action other",
    "comment remark",
  ]);
});
