export function Lobby(props: unknown): unknown;
