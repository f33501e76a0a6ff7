import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

test("a token lasts an hour, and a wrong password is a 400", async () => {
  const { generic } = await simulate();

  expect(await generic.signIn()).toMatchObject({ status: 200, body: { expires_in: 3600 } });
  expect(await generic.signIn("northmill_rw_id", "wrong")).toMatchObject({ status: 400 });
});

test.each([
  ["Authorization", 401],
  ["Service-API-Key", 403],
  ["Accept", 200],
  ["Content-Type", 200],
])("a call without %s is a %i", async (header, status) => {
  const { generic } = await simulate();
  generic.headers.delete(header);

  expect(await generic.status("GET", "/incidents")).toBe(status);
});

test("Accept must admit JSON, and a write must say that it sends JSON", async () => {
  const { generic } = await simulate();
  generic.headers.delete("Content-Type");
  generic.headers.set("Accept", "*/*");
  expect(await generic.status("GET", "/incidents")).toBe(200);
  expect(await generic.status("PATCH", "/incidents/a", { status: "closed" })).toBe(415);

  generic.headers.set("Accept", "text/html");
  expect(await generic.status("GET", "/incidents")).toBe(406);
});

test("an account refuses the other dialect's key header, and another account's token", async () => {
  const { generic, watchguard } = await simulate();
  watchguard.headers.delete("WatchGuard-API-Key");
  watchguard.headers.set("Service-API-Key", "simulated-harbour-api-key");
  const harbour = "/rest/threatsync/management/v1/WGC-1-7c3e9a51d2b84f60/incidents";

  expect(await watchguard.status("GET", harbour)).toBe(403);
  expect(await generic.status("GET", harbour)).toBe(403);
});

test("an expired token is a 401 until it is renewed", async () => {
  const { control, generic } = await simulate();
  await control.expireTokens();

  expect(await generic.status("GET", "/incidents")).toBe(401);
  await generic.signIn();
  expect(await generic.status("GET", "/incidents")).toBe(200);
});

test("a read-only access ID reads, and cannot write", async () => {
  const { control, generic } = await simulate();
  await control.addIncident({ id: "a" });
  await generic.signIn("northmill_r_id");

  expect(await generic.status("GET", "/incidents/a")).toBe(200);
  expect(await generic.status("PATCH", "/incidents/a", { status: "closed" })).toBe(403);
});

test("the endpoint and MFA services answer a connection check", async () => {
  const { generic } = await simulate();
  const licenses = "/rest/endpoint-security/management/api/v1/accounts/ACC-1048213/licenses";
  const resources = "/rest/authpoint/authentication/v1/accounts/ACC-1048213/resources";
  const policy = (resource: string) =>
    generic.send("POST", `${resources}/${resource}/authenticationpolicy`, { login: "nobody" });

  expect(await generic.get(licenses)).toMatchObject({
    product_license_counter: [{ assigned_licenses: 0, unassigned_licenses: 250 }],
  });
  expect(await policy("4101")).toMatchObject({ status: 404, body: { detail: "201115009" } });
  expect(await policy("9")).toMatchObject({ status: 404, body: { detail: "201115007" } });
  await generic.signIn("northmill_r_id");
  expect(await policy("4101")).toMatchObject({ status: 403, body: { detail: "201115013" } });
});
