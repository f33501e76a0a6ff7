export { ready as GET } from "@/lib/server/monitoring/probes";
