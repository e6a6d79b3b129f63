export function TieMap(props: { ties: [string, string, string][]; kindOf: (name: string) => string }): unknown;
