import { expect, test } from "vitest";
import type { Action } from "@/lib/model/actions/action";
import type { HistoryItem, IncidentComment } from "@/lib/model/incidents/incident";
import type { Operation } from "@/lib/model/operations/operation";
import { timelineOf } from "./timeline-items";

const at = (time: string | null) => time && `2026-03-01T${time}:00.000Z`;
const action = (id: string, time: string) => ({ id, timestamp: at(time) }) as Action;
const comment = (id: string, time: string | null, more = {}) =>
  ({ id, timestamp: at(time), text: "Seen", newStatus: null, ...more }) as IncidentComment;
const keysOf = (comments: IncidentComment[], actions: Action[] = [], history: HistoryItem[] = []) =>
  timelineOf({
    timestamp: at("09:00"),
    hosts: [],
    comments,
    actions,
    liftedBlocks: [],
    history,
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
    { timestamp: at("09:00"), hosts: [], comments, actions, liftedBlocks: [], history: [] },
    [containment as Operation],
  );

  expect(entries.map(({ key }) => key)).toEqual([
    "detection",
    "operation c",
    "action other",
    "comment remark",
  ]);
});

const change = (time: string, status: string, by: string | null = null) =>
  ({ type: "status", timestamp: at(time), status, by }) as HistoryItem;

test("of two like changes, a saved copy's one comment stands for the one that it came with", () => {
  const history = [
    change("10:00", "closed", "ana"),
    change("10:05", "viewed", "ana"),
    change("10:10", "closed", "ana"),
  ];
  const signed = comment("why", "09:59", { newStatus: "closed", author: "ana", viaParapet: true });

  expect(keysOf([signed], [], history)).toEqual([
    "detection",
    "comment why",
    "change 1",
    "change 2",
  ]);
});

test("an old comment, or one that only claims a name, hides no change", () => {
  const old = comment("old", "09:10", { newStatus: "closed" });
  const claimed = comment("claimed", "12:01", { newStatus: "viewed", author: "ana" });
  const history = [change("12:00", "viewed", "ana"), change("15:00", "closed")];

  expect(keysOf([old, claimed], [], history)).toEqual([
    "detection",
    "comment old",
    "change 0",
    "comment claimed",
    "change 1",
  ]);
});
