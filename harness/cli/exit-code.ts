export const EXIT_CODE = { pass: 0, fail: 1, badInput: 2, inconclusive: 3 } as const;
