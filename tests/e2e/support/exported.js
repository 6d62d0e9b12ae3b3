// The JSON Schemas of a built site, in the engine that most JavaScript tools use.
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { readJson } from "./programs.js";

/** A function that says whether a manifest fits the schema that the site has for this one. */
export function validatorFor(site, { apiVersion, kind }) {
  const [group, version] = apiVersion.split("/");
  const schema = readJson(site, `schemas/${group}/${kind.toLowerCase()}_${version}.json`);
  return addFormats(new Ajv({ strictTypes: false })).compile(schema);
}
