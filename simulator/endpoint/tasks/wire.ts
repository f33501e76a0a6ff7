import type { Fields } from "@/simulator/incidents/records";
import { runStatus, type Job, type Task } from "./records";

export function pendingStatus(device: Fields): Fields {
  return {
    site_id: device.site_id,
    site_name: device.site_name,
    device_id: device.device_id,
    host_name: device.host_name,
    device_type: device.type,
    ip_address: device.ip_address,
    status: runStatus.pending,
    affected_items: 0,
    start_time: null,
    finish_time: null,
  };
}

export function resultRecord(status: Fields, result: Fields): Fields {
  return {
    device_id: status.device_id,
    host_name: status.host_name,
    device_type: status.device_type,
    ip_address: status.ip_address,
    date: status.finish_time ?? status.start_time,
    malware_info: null,
    patch_info: null,
    ioc_info: null,
    ...result,
  };
}

export function jobRecord({ members: { schedule } }: Task, { id, date, statuses }: Job): Fields {
  const local = schedule instanceof Object && "is_local_time" in schedule && schedule.is_local_time;
  return {
    id,
    date,
    affected_items: statuses.reduce((sum, item) => sum + (Number(item.affected_items) || 0), 0),
    is_local_time: local === true,
  };
}
