export { metrics as GET } from "@/lib/server/monitoring/probes";
