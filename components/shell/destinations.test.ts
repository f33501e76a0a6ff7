import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { permission, type Permission } from "@/lib/model/people/people";
import { destinationsFor, destinationsNamed, nearestDestination } from "./destinations";

const all = permission.options;
const named = (typed: string, permissions: Permission[] = all) =>
  destinationsNamed(typed, permissions).map(({ path }) => path);

test("every page that is not one record's can be found, and no other", () => {
  const pages = readdirSync("app/(console)", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("page.tsx") && !file.includes("["))
    .map((file) => `/${dirname(file)}`.replace(/\/\(\w+\)|\.$/g, ""))
    .filter((path) => path !== "/signed-in");
  expect(new Set(destinationsFor(all).map(({ path }) => path))).toEqual(new Set(pages));
});

test("a page or a tab is found by the beginnings of its words", () => {
  expect(named("SETT")).toEqual(["/settings", "/risk/settings"]);
  expect(named("patches cve")).toEqual(["/patches/by-cve"]);
  expect(named("token")).toEqual(["/helpdesk/forgot-token"]);
  expect(named("dent")).toEqual([]);
});

test("nobody is offered a page or a tab that they may not open", () => {
  expect(named("people")).toEqual(["/settings/people"]);
  expect(named("people", ["devices:read"])).toEqual([]);
  expect(named("", ["devices:read"])).toEqual(["/devices", "/settings"]);
  expect(nearestDestination("/audi", ["devices:read"])).toBeUndefined();
});

test.each([
  ["/incident/123", "/incidents"],
  ["/Devices/unmanged", "/devices/unmanaged"],
  ["/settings/nothing-like-it", "/settings"],
  ["/wp-admin", undefined],
  ["/x", undefined],
])("the wrong path %s leads to %s", (path, meant) => {
  expect(nearestDestination(path, all)?.path).toBe(meant);
});
