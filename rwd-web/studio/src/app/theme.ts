import { remembered } from "../state/stored";

export type Theme = "system" | "light" | "dark";

export const theme = remembered<Theme>("theme", "system");

theme.subscribe((chosen) => {
  document.documentElement.style.colorScheme = chosen === "system" ? "" : chosen;
});
