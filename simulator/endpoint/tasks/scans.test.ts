import { expect, test } from "vitest";
import { z } from "zod";
import { simulate } from "@/simulator/test-bench";

async function bench() {
  const { control, generic } = await simulate({ actionMs: 1 });
  const get = (path: string) => generic.get(generic.endpoint(path));
  const post = (body: object) =>
    generic.send("POST", generic.endpoint("/immediatescan"), { task_name: "Check", ...body });
  async function scan(ids: string[], options: object = {}) {
    const { body } = await post({ device_ids: ids, ...options });
    const task = z.object({ task_id: z.string() }).parse(body).task_id;
    const [{ id }] = z
      .tuple([z.object({ id: z.string() })])
      .parse(await get(`/tasks/1/${task}/jobs`));
    const job = `/tasks/1/${task}/jobs/${id}`;
    const list = z.object({ data: z.array(z.object({ status: z.number() })) });
    const statuses = async (query = "") =>
      list.parse(await get(`${job}/status${query}`)).data.map(({ status }) => status);
    return { body, task, job, statuses };
  }
  return { control, get, post, scan };
}

test("a scan waits for an offline device, and finishes once it is back", async () => {
  const { control, get, scan } = await bench();
  const [here, away] = [await control.addDevice(), await control.addDevice({}, { offline: true })];

  const { statuses } = await scan([away.id, here.id]);
  await expect.poll(statuses).toEqual([0, 2]);
  expect(await get("/tasks")).toMatchObject({ data: [{ status: { delivery_state: 2 } }] });
  await control.setOnline(away, true);

  await expect
    .poll(() => get("/tasks"))
    .toMatchObject({ data: [{ status: { delivery_state: 4 } }] });
  expect(await statuses()).toEqual([2, 2]);
});

test("an offline device expires with the scan's window", async () => {
  const { control, scan } = await bench();
  const { id } = await control.addDevice({}, { offline: true });

  const { statuses } = await scan([id], { execution_window_expiration: "0.00:00:01" });

  await expect.poll(statuses, { timeout: 5000 }).toEqual([4]);
});

test("a held scan ends as each device was told to, once the hold does", async () => {
  const { control, get, scan } = await bench();
  const [infected, broken] = [await control.addDevice(), await control.addDevice()];
  await control.setScanOutcome(infected, { detections: 2 });
  await control.setScanOutcome(broken, { status: 3 });
  await control.setQuirks({ holdScans: true });

  const { job, statuses } = await scan([infected.id, broken.id]);
  await expect.poll(statuses).toEqual([1, 1]);
  await control.setQuirks({ holdScans: false });

  await expect.poll(statuses).toEqual([2, 3]);
  expect(await statuses("?$filter=40001%20Gt%200")).toEqual([2]);
  expect(
    await statuses("?$filter=40002%20Eq%202%20And%2040001%20Eq%200%20Or%2040002%20Eq%203"),
  ).toEqual([3]);
  expect(await get(`${job}/results?$skip=1`)).toMatchObject({
    data: [{ device_id: infected.id, patch_info: null }],
    total_items: null,
  });
});

test("unknown and unprocessed devices are named in the answer", async () => {
  const { control, scan } = await bench();
  const [done, left] = [await control.addDevice(), await control.addDevice()];
  await control.setQuirks({ unprocessedDevices: [left.id] });
  const ids = [done.id, left.id, "stranger"];

  const { body, task } = await scan(ids);

  expect(body).toMatchObject({ no_executed_by_not_found_device_ids: [left.id, "stranger"] });
  expect(await control.scans()).toEqual([
    { account: "ACC-1048213", taskId: task, body: { device_ids: ids, task_name: "Check" } },
  ]);
});

test.each([
  { task_name: " " },
  { scan_scope: 2 },
  { files_to_exclude: ["a.txt"] },
  { execution_window_expiration: "24:00:00" },
])("a scan with %j is refused", async (options) => {
  const { post } = await bench();

  expect(await post({ device_ids: ["any"], ...options })).toMatchObject({ status: 400 });
});
