export const limits = {
  jsonBodyBytes: 2 * 1024 * 1024,
  uploadBytes: 5 * 1024 * 1024,
  unpackedBytes: 50 * 1024 * 1024,
  uploadRows: 50_000,
  upstreamAnswerBytes: 32 * 1024 * 1024,
  queryCharacters: 2_000,
  queryTerms: 100,
  queryDepth: 10,
  commentCharacters: 10_000,
  pageSize: 500,
  operationTargets: 10_000,
  shortestPassword: 12,
} as const;
