import { z } from "zod";
import type { Members } from "@/simulator/incidents/records";
import { runStatus, scheduleTypes, taskTypes } from "./records";

type Test = (record: Members) => boolean;

function isImmediate({ schedule }: Members): boolean {
  return schedule instanceof Object && "type" in schedule && schedule.type === scheduleTypes.now;
}

function equalities(code: number, member: string, values: number[]): [string, Test][] {
  return values.map((value) => [`${code} Eq ${value}`, (record) => record[member] === value]);
}

/** `And` binds more tightly than `Or`. */
function filterOf(expressions: [string, Test][]): z.ZodType<Test> {
  const known = new Map(expressions);
  return z
    .string()
    .optional()
    .transform((text, context): Test => {
      if (text === undefined) return () => true;
      const testOf = (expression: string): Test[] => {
        const test = known.get(expression);
        if (!test) context.addIssue(`Unknown expression "${expression}"`);
        return test ? [test] : [];
      };
      const choices = text.split(" Or ").map((choice) => choice.split(" And ").flatMap(testOf));
      return (record) => choices.some((tests) => tests.every((test) => test(record)));
    });
}

export const taskFilter = filterOf([
  ["41004 Eq 1", isImmediate],
  ...equalities(41003, "type", Object.values(taskTypes)),
]);

export const statusFilter = filterOf([
  ["40001 Gt 0", ({ affected_items }) => Number(affected_items) > 0],
  ...equalities(40001, "affected_items", [0]),
  ...equalities(40002, "status", Object.values(runStatus)),
]);
