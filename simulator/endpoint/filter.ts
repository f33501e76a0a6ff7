import type { HonoRequest } from "hono";
import { z } from "zod";
import { readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { day, hour } from "@/simulator/world/time";

export type Test<Row> = (row: Row) => boolean;

/** Returns the predicate for an expression that it recognises. */
export type Rule<Row> = (expression: string) => Test<Row> | undefined;

type Read<Row> = (row: Row) => unknown;

/** Years, months, days and hours, by their code less one. */
const units = [365 * day, 30 * day, day, hour];

const outsideQuotes = '(?=(?:[^"]*"[^"]*")*[^"]*$)';
const or = new RegExp(` Or ${outsideQuotes}`);
const and = new RegExp(` And ${outsideQuotes}`);

export function exactly<Row>(known: string, test: Test<Row>): Rule<Row> {
  return (expression) => (expression === known ? test : undefined);
}

/** The pattern has one group, which is the operand. */
export function matching<Row>(pattern: string, testOf: (operand: string) => Test<Row>): Rule<Row> {
  return (expression) => {
    const operand = new RegExp(`^${pattern}$`).exec(expression)?.[1];
    return operand === undefined ? undefined : testOf(operand);
  };
}

export function oneOf<Row>(code: number, values: readonly number[], read: Read<Row>): Rule<Row> {
  return matching(`${code} Eq (${values.join("|")})`, (operand) => {
    const wanted = Number(operand);
    return (row) => read(row) === wanted;
  });
}

export function quoted<Row>(code: number, operator: "Eq" | "Contains", read: Read<Row>): Rule<Row> {
  return matching(`${code} ${operator} "([^"]+)"`, (operand) => {
    const wanted = operand.toLowerCase();
    return (row) => {
      const value = read(row);
      if (typeof value !== "string") return false;
      const text = value.toLowerCase();
      return operator === "Eq" ? text === wanted : text.includes(wanted);
    };
  });
}

export const spanPattern = String.raw`\[[1-9]\d*,[1-4]\]`;

/** The length of a span such as `[7,3]`, in milliseconds. */
export function spanLength(span: string): number {
  const [count = 0, unit = 0] = span.slice(1, -1).split(",").map(Number);
  return count * (units[unit - 1] ?? 0);
}

export function everything(): boolean {
  return true;
}

/** `And` binds more tightly than `Or`. */
export function filterOf<Row>(rules: Rule<Row>[]): z.ZodType<Test<Row>> {
  return z
    .string()
    .optional()
    .transform((text, context): Test<Row> => {
      if (text === undefined) return everything;
      const testOf = (expression: string): Test<Row>[] => {
        const tests = rules.flatMap((rule) => rule(expression) ?? []);
        if (tests.length === 0) context.addIssue(`Unknown expression "${expression}"`);
        return tests;
      };
      const choices = text.split(or).map((choice) => choice.split(and).flatMap(testOf));
      return (row) => choices.some((tests) => tests.every((test) => test(row)));
    });
}

export function readFiltered<Query>(request: HonoRequest, schema: z.ZodType<Query>): Query {
  const written = /[?&](?:\$|%24)?filter=([^&]*)/.exec(request.url)?.[1] ?? "";
  if (written.includes("+")) throw new Refusal(400, "A space in a filter is written %20.");
  if (/AmongTheLast%20%5B/i.test(written)) {
    throw new Refusal(400, "The brackets in a filter are not encoded.");
  }
  return readQuery(request, schema);
}
