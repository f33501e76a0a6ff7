import { z } from "zod";
import { flag, wholeNumber } from "@/simulator/http/input";

export interface Order {
  field: string;
  descending: boolean;
}

export interface ListParameters {
  $top?: number;
  $skip?: number;
  $search?: string;
  $count: boolean;
  $orderby?: Order;
}

type Shape = { [Name in keyof ListParameters]-?: z.ZodType<ListParameters[Name]> };

function order(fields: string[]): z.ZodType<Order> {
  return z.string().transform((text, context) => {
    const [, name, direction] = /^(\w+) (asc|desc)$/.exec(text) ?? [];
    const field = fields.find((candidate) => candidate.replaceAll("_", "") === name);
    if (field !== undefined) return { field, descending: direction === "desc" };
    context.addIssue("Expected a member's name without underscores, a space, and asc or desc");
    return z.NEVER;
  });
}

export function listParameters(fields: string[]): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject({
    $top: wholeNumber.pipe(z.int().min(1)).optional(),
    $skip: wholeNumber.pipe(z.int()).optional(),
    $search: z.string().min(1).optional(),
    $count: flag,
    $orderby: order(fields).optional(),
  });
}

export const paging = listParameters([]).pick({ $top: true, $skip: true, $count: true });
