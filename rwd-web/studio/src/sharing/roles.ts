import { t } from "../text";

/** The roles that can be given. */
export const ROLES = { editor: t.roles.editor, reviewer: t.roles.reviewer, viewer: t.roles.viewer };
export type GivenRole = keyof typeof ROLES;
