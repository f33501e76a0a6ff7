import { expect, test } from "vitest";
import { z } from "zod";
import { simulate } from "@/simulator/test-bench";

const taskList = z.object({
  data: z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.number() })),
});
const jobList = z.array(z.object({ id: z.string(), date: z.string() }));

async function seeded(name: string) {
  const { generic } = await simulate({ devices: 1200 });
  const get = (path: string) => generic.get(generic.endpoint(path));
  const { data } = taskList.parse(await get("/tasks"));
  const task = data.find((candidate) => candidate.name === name);
  const path = `${task?.type}/${task?.id}`;
  const jobs = jobList.parse(await get(`/tasks/${path}/jobs`));
  const job = `/tasks/${path}/jobs/${jobs.at(-1)?.id}`;
  return { get, task, jobs, job, details: await get(`/taskdetails/${path}`) };
}

test("a recurrence has two spellings, and its jobs fall on its days", async () => {
  const { task, details, jobs } = await seeded("Fortnightly full scan");

  expect(task).toMatchObject({ schedule: { recurrence: { Frequency: 2, DaysOfWeek: [1, 4] } } });
  expect(details).toMatchObject({
    schedule: { recurrence: { frequency: 2, days_of_week: [1, 4] } },
  });
  expect(new Set(jobs.map(({ date }) => new Date(date).getUTCDay()))).toEqual(new Set([1, 4]));
});

test("a Linux patch task has the platform code 3", async () => {
  const { get, details, job } = await seeded("Linux security updates");

  expect(details).toMatchObject({ patch_installation_task_action: { platforms: [3] } });
  expect(JSON.stringify(await get(`${job}/results`))).toContain("OpenSSL");
});

test("the sweep is under way at the start, and has found the ransomware", async () => {
  const { get, job } = await seeded("Sweep for inv_0412.exe");

  for (const status of [0, 1, 2, 3]) {
    const query = `$top=1&$filter=40002%20Eq%20${status}`;
    expect(await get(`${job}/status?${query}`)).toMatchObject({ data: [{ status }] });
  }
  expect(await get(`${job}/results?$top=2`)).toMatchObject({
    data: [
      { host_name: "SRV-FILE-02" },
      { malware_info: { path: "C:\\Users\\finance07\\AppData\\inv_0412.exe" } },
    ],
  });
});
