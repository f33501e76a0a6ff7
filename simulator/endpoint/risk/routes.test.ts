import { expect, test } from "vitest";
import { z } from "zod";
import { simulate } from "@/simulator/test-bench";

const noProtection = {
  recommended_severity: 40,
  factor: 10,
  enable: true,
  severity: 20,
  edited_by_user: false,
  supported: true,
  threshold: null,
};

test("levels follow a device's state, patches and indicators, and then the settings", async () => {
  const { control, generic } = await simulate();
  const get = (path: string) => generic.get(generic.endpoint(`/riskassessment${path}`));
  const update = (item: unknown) =>
    generic.send("PATCH", generic.endpoint("/riskassessment/updateconfiguration"), {
      risk_settings_list: [item],
    });
  await control.addDevice({}, { protection: { accumulated_protection_status: 0 } });
  await control.addPatch(await control.addDevice({ host_name: "B" }), { patch_criticality: 201 });
  await control.addEvent(await control.addDevice(), 18, { rule_risk: 1 });
  await control.setFactors(await control.addDevice({ host_name: "D" }), [50]);
  await control.addDevice({ platform_id: 2 });

  const before = { without_risk: 1, medium_risk: 1, high_risk: 1, critical_risk: 2 };
  expect(await get("/companyrisksummary")).toEqual(before);
  expect(await get("/devicesrisk?$filter=72002%20Eq%20160%20Or%2072001%20Eq%2020")).toMatchObject({
    data: [{ host_name: "B" }, { host_name: "D" }],
  });
  expect(await get("/detectedrisks")).toHaveProperty("data.4", {
    risk_factor: 50,
    risk_severity: 20,
    total_active_devices_counter: 1,
    total_without_risk: 3,
    total_not_applicable_by_platform: 1,
    total_not_evaluated_on_device: 0,
  });

  await control.setQuirks({ refuseRiskUpdate: true });
  expect((await update(noProtection)).body).toEqual({ processed_ok: false });
  await control.setQuirks({ refuseRiskUpdate: false });
  expect((await update({ ...noProtection, supported: undefined })).status).toBe(400);
  expect(await get("/companyrisksummary")).toEqual(before);

  await control.changeRiskSetting(160, { threshold: 60 });
  expect((await update(noProtection)).body).toEqual({ processed_ok: true });
  expect(await get("/companyrisksummary")).toEqual({
    without_risk: 2,
    medium_risk: 2,
    high_risk: 0,
    critical_risk: 1,
  });
  expect((await control.riskSettings()).filter((item) => item.edited_by_user)).toMatchObject([
    { factor: 10, severity: 20 },
    { factor: 160, threshold: 60 },
  ]);
});

test("each day's statistics count every device, and today's are the summary", async () => {
  const { generic } = await simulate({ devices: 400 });
  const get = (path: string) => generic.get(generic.endpoint(`/riskassessment${path}`));
  const values = z
    .array(z.object({ value: z.number() }))
    .parse(await get("/statisticsbydate"))
    .map(({ value }) => value);
  const [without_risk, medium_risk, high_risk, critical_risk] = values.slice(-4);

  expect(values).toHaveLength(120);
  expect(values.reduce((sum, value) => sum + value)).toBe(30 * 200);
  expect(await get("/companyrisksummary")).toEqual({
    without_risk,
    medium_risk,
    high_risk,
    critical_risk,
  });
});
