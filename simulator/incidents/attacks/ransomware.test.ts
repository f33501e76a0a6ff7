import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

test("each start of the ransomware has its own file, address, domains, devices and users", async () => {
  const { control, generic } = await simulate({ devices: 600, incidents: 8 });
  const seeded = (await control.incidents()).map(({ id }) => id);
  const one = await control.startRansomware({ seconds: 0 });
  const other = await control.startRansomware({ seconds: 0 });
  await expect.poll(() => control.incidents()).toHaveLength(24);

  const { items } = await (await generic.fetch("GET", "/incidents")).json();
  const listed: { id: string; user: string | null; threatMetadata: string[] }[] = items;
  const tellings = [seeded, one.incidents, other.incidents].map((ids) => {
    const clues = listed
      .filter(({ id }) => ids.includes(id))
      .flatMap(({ user, threatMetadata }) => [user ?? [], threatMetadata].flat());
    return new Set(clues.filter((clue) => !/^T1\d{3}/.test(clue)));
  });
  const all = tellings.flatMap((clues) => [...clues]);
  const shared = new Set(all.filter((clue, place) => all.indexOf(clue) !== place));

  expect([one.file, other.file]).toEqual(["inv_0413.exe", "inv_0414.exe"]);
  const hash = expect.stringMatching(/^[\da-f]{32,64}$/);
  // Word and PowerShell, each with its two hashes.
  expect([...shared]).toEqual(["WINWORD.EXE", hash, hash, "powershell.exe", hash, hash]);
});

test("the ransomware's later incidents are not listed before their time", async () => {
  const { control } = await simulate({ devices: 600, incidents: 8 });
  await control.startRansomware({ seconds: 3_600 });

  await expect.poll(() => control.incidents()).toHaveLength(9);
});

test("without enough devices, the ransomware is refused", async () => {
  const { control } = await simulate();

  await expect(control.startRansomware()).rejects.toThrow("needs a server and four computers");
});
