// Matches the names that lead to a kind, and to all its fields.
import { matchName, matchNameOrAlias } from "./names.js";
import { TIE_BREAKS } from "./reading.js";

/** @import { NameMatch } from "./names.js" */
/** @import { Query } from "./query.js" */
/** @import { Kind } from "./records.js" */

/**
 * @typedef {object} KindMatch
 * @property {NameMatch | null} name
 * @property {NameMatch | null} service For the first part of its group, such as `rds`.
 * @property {NameMatch | null} domain For the other parts.
 * @property {NameMatch | null} project
 */

/**
 * @param {Query} query
 * @param {Kind} kind
 * @returns {KindMatch}
 */
export function matchKind(query, [group, name, , aliases, , , project]) {
  const firstDot = `${group}.`.indexOf(".");
  return {
    name: matchNameOrAlias(query, name, aliases),
    service: matchName(query, group.slice(0, firstDot)),
    domain: matchName(query, group.slice(firstDot)),
    project: matchProject(query, project),
  };
}

/**
 * @param {Query} query
 * @param {string | undefined} project
 */
export function matchProject(query, project) {
  return project ? matchName(query, project) : null;
}

/**
 * The names that lead to one version of a kind. The innermost comes first.
 * @param {Query} query
 * @param {KindMatch} kind
 * @param {string} version
 */
export function namesAboveKind(query, { service, domain, project }, version) {
  return [matchName(query, version), domain, service, project];
}

/**
 * Prefers the project that the reader is looking at, and else the shorter group.
 * @param {Query} query
 * @param {Kind} kind
 */
export function prominenceOfGroup({ reader }, [group, , , , , , project]) {
  const isCurrent = project && project === reader.currentProject;
  return (isCurrent ? TIE_BREAKS.inCurrentProject : 0) + group.length * TIE_BREAKS.perCharacter;
}
