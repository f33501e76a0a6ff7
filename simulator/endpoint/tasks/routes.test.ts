import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

test("an added task is served as given, with settings and results of its type", async () => {
  const { control, generic } = await simulate();
  const get = (path: string) => generic.get(generic.endpoint(path));
  await control.addTask();
  await control.addTask(
    { id: "t", type: 6, name: "Patch" },
    { jobs: [{ id: "j", statuses: [{ host_name: "A", affected_items: 1 }], results: [{}] }] },
  );
  await control.setQuirks({ wrappedJobs: true });

  expect(await get("/tasks?$count=true&$filter=41003%20Eq%206")).toMatchObject({
    data: [{ name: "Patch" }],
    total_items: 1,
  });
  expect(await get("/taskdetails/6/t")).toMatchObject({
    antimalware_scan_task_action: null,
    patch_installation_task_action: { platforms: [1] },
  });
  expect(await get("/tasks/6/t/jobs")).toMatchObject({ data: [{ id: "j", affected_items: 1 }] });
  expect(await get("/tasks/6/t/jobs/j/results")).toMatchObject({
    data: [{ host_name: "A", malware_info: null, patch_info: { result: 1 } }],
  });
});

test.each([
  ["/tasks?$orderby=name+asc", 400],
  ["/tasks?$filter=41004+Eq+1", 400],
  ["/tasks/1/t/jobs/j/status?$filter=40002%20Eq%208", 400],
  ["/tasks/1/t/jobs/j/results?$count=true", 400],
  ["/tasks/3/t/jobs", 400],
  ["/taskdetails/2/t", 404],
  ["/tasks/1/t/jobs/other/status", 404],
])("%s is a %i", async (path, status) => {
  const { control, generic } = await simulate();
  await control.addTask({ id: "t" }, { jobs: [{ id: "j" }] });

  expect(await generic.status("GET", generic.endpoint(path))).toBe(status);
});
