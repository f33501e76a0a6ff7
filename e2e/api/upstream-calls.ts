// The 43 calls of the three specifications, each with the route of Parapet's that makes it.

const job = "/tasks/{type}/{taskId}/jobs/{jobId}";

const incidents = {
  "GET /incidents": "GET /incidents",
  "GET /incidents/{incidentId}": "GET {a}/incidents/{id}",
  "PATCH /incidents/{incidentId}": "PATCH {a}/incidents/{id}",
  "GET /incidents/{incidentId}/actions": "GET {a}/incidents/{id}/actions",
  "POST /incidents/{incidentId}/actions": "POST {a}/incidents/{id}/actions",
  "GET /incidents/{incidentId}/actions/{actionId}": "GET {a}/incidents/{id}/actions/{actionId}",
  "GET /actions": "GET {a}/actions",
  "POST /actions": "POST {a}/actions",
};

const endpoint = {
  "GET /licenses": "GET {a}/licenses",
  "GET /devices": "GET /devices",
  "GET /managedconfigurations/{type}": "GET {a}/configurations",
  "GET /installers": "GET {a}/installer",
  "PATCH /managedconfigurations/{type}/{configId}": "POST /operations",
  "GET /devicesprotectionstatus": "GET /devices",
  "GET /securityeventcounters/{type}": "GET /event-counts",
  "GET /securityoverview/{period}": "GET /overview",
  "GET /securityevents/{type}/export/{period}": "GET /events",
  "POST /devices/isolation": "POST /operations",
  "POST /devices/noisolation": "POST /operations",
  "POST /devices/action": "POST /operations",
  "POST /immediatescan": "POST /operations",
  "GET /unmanageddevices": "GET /unmanaged-devices",
  "GET /riskassessment/companyrisksummary": "GET /risk",
  "GET /riskassessment/detectedrisks": "GET /risk",
  "GET /riskassessment/devicesrisk": "GET /risk",
  "GET /riskassessment/statisticsbydate/{period}": "GET /risk",
  "GET /riskassessment/configuration": "GET {a}/risk-settings",
  "PATCH /riskassessment/updateconfiguration": "PATCH {a}/risk-settings",
  "GET /patchavailability": "GET /patches",
  "GET /softwareinventory": "GET /software",
  "GET /devices/{deviceId}/hardwareinventory": "GET {a}/devices/{id}",
  "GET /tasks": "GET /tasks",
  "GET /tasks/{type}/{taskId}/jobs": "GET {a}/tasks/{type}/{id}",
  [`GET ${job}/status`]: "GET {a}/tasks/{type}/{id}/jobs/{jobId}/status",
  [`GET ${job}/results`]: "GET {a}/tasks/{type}/{id}/jobs/{jobId}/results",
  "GET /taskdetails/{type}/{taskId}": "GET {a}/tasks/{type}/{id}",
};

const mfa = {
  "POST /authenticationpolicy": "POST {a}/mfa/policy",
  "POST /password": "POST {a}/mfa/password",
  "POST /otp": "POST {a}/mfa/otp",
  "POST /transactions": "POST {a}/mfa/transactions",
  "POST /qrcode": "POST {a}/mfa/qrcode",
  "GET /transactions/{transactionId}": "GET {a}/mfa/transactions/{id}",
  "POST /forgottoken": "POST {a}/mfa/grants/{id}/verify",
};

const under = (root: string, calls: Record<string, string>) =>
  Object.entries(calls).map(([call, route]) => {
    const template = call.replace(" ", ` ${root}`);
    return { call, route, pattern: new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`) };
  });

export const upstreamCalls = [
  ...under("/rest/threatsync/management/v1/{accountId}", incidents),
  ...under("/rest/endpoint-security/management/api/v1/accounts/{accountId}", endpoint),
  ...under("/rest/authpoint/authentication/v1/accounts/{accountId}/resources/{resourceId}", mfa),
];
