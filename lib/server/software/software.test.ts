import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { postureTest as test } from "@/testing/in-process";
import { servedInstallations, servedPrograms } from "./lists";

const browser = (version: string) => ({
  name: "Acme Browser",
  version,
  publisher: "Acme",
  size: 5_000_000_000,
});

test("who runs a version is one search, in each account by itself, and follows the next snapshot", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const [one, two] = await Promise.all(
    ["A", "B"].map((host_name) => upstream.addDevice({ host_name })),
  );
  const elsewhere = await upstream.addDevice({
    host_name: "A",
    account: parapet.harbour.accountId,
  });
  await upstream.addSoftware(one, browser("9.2"));
  await upstream.addSoftware(one, browser("9.2"));
  await upstream.addSoftware(two, browser("9.2"));
  await upstream.addSoftware(two, browser("10.0"));
  await upstream.addSoftware(elsewhere, browser("9.2"));
  await parapet.pass();
  const account = parapet.north.accountId;

  const programs = await parapet.page(servedPrograms, { sort: "name", account });
  expect(programs).toMatchObject({
    items: [
      { version: "9.2", devices: 2 },
      { version: "10.0", devices: 1 },
    ],
    incomplete: [],
  });
  const hosts = async (q: string) =>
    (await parapet.page(servedInstallations, { q, account })).items.map(({ hostName }) => hostName);
  expect(await hosts("acme browser 9.2")).toEqual(["A", "B"]);
  expect(await hosts('"browser 10.0"')).toEqual(["B"]);
  expect(await hosts(`program:${programs.items[0]?.id}`)).toEqual(["A", "B"]);
  expect((await parapet.page(servedInstallations, { q: "host:a" })).items).toMatchObject([
    { sizeBytes: 5_000_000_000 },
    { sizeBytes: 5_000_000_000 },
  ]);

  await upstream.removeSoftware(two, "Acme Browser");
  await parapet.pass(DAY);
  expect(await hosts("acme")).toEqual(["A"]);
  expect((await parapet.page(servedPrograms, { account })).items).toMatchObject([
    { version: "9.2", devices: 1 },
  ]);
});
