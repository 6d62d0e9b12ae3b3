// Asks the throwaway API server directly. kubectl would take a tenth of a second for each verdict.
import assert from "node:assert/strict";
import { once } from "node:events";
import https from "node:https";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { kubectl, withoutConversion } from "./cluster.js";

const MAX_TRIES = 50;
const RETRY_INTERVAL_MS = 200;
const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const DRY_RUN = "?dryRun=All&fieldValidation=Strict";

const config = JSON.parse(kubectl(["config", "view", "--minify", "--flatten", "--output=json"]));
const { cluster } = config.clusters[0];
const agent = new https.Agent({
  ca: Buffer.from(cluster["certificate-authority-data"], "base64"),
});

/** Returns the `status`, the `message` of a failure, and the whole `answer`. */
async function send(method, path, body) {
  const request = https.request(cluster.server + path, {
    agent,
    method,
    headers: {
      authorization: `Bearer ${config.users[0].user.token}`,
      "content-type": "application/json",
    },
  });
  request.end(JSON.stringify(body));

  const [response] = await once(request, "response");
  // A path that no CRD serves yet gets its 404 as plain text.
  const isJson = response.headers["content-type"]?.startsWith("application/json");
  const answer = isJson ? await json(response) : { message: await text(response) };
  return { status: response.statusCode, message: answer.message, answer };
}

function post(path, body) {
  return send("POST", path, body);
}

/** A name that is taken means that all checks were passed. */
function verdictOf({ status, message }) {
  assert.ok([201, 400, 409, 422].includes(status), `${status}: ${message}`);
  return { isAccepted: status === 201 || status === 409, message };
}

/** Whether the server would install the CRD, and if not, why. */
export async function judgeDefinition(definition) {
  return verdictOf(await post(DEFINITIONS + DRY_RUN, definition));
}

export async function create(definition) {
  const { status, message } = await post(DEFINITIONS, withoutConversion(definition));
  assert.equal(status, 201, message);
}

/** Gives an installed CRD another `spec`. The server takes a moment to act on it. */
export async function upgrade(definition) {
  const path = `${DEFINITIONS}/${definition.metadata.name}`;
  const { spec } = withoutConversion(definition);

  // The server's own controllers write to a CRD too.
  const { status, message } = await retrying(409, async () => {
    const { answer } = await send("GET", path);
    return send("PUT", path, { ...answer, spec });
  });
  assert.equal(status, 200, message);
}

/** Whether the server would create an object of an installed kind, and if not, why. */
export async function judgeManifest(definition, manifest) {
  return verdictOf(await postObject(definition, manifest, DRY_RUN));
}

/** The object as the server would store it, or nothing if the server refuses it. */
export async function asStored(definition, manifest) {
  const result = await postObject(definition, manifest, DRY_RUN);
  return verdictOf(result).isAccepted ? result.answer : undefined;
}

/** A status that has its own subresource is written there, as a controller would do it. */
export async function store(definition, manifest) {
  const { status, message, answer } = await postObject(definition, manifest, "");
  assert.equal(status, 201, message);

  const version = definition.spec.versions.find(({ name }) =>
    manifest.apiVersion.endsWith(`/${name}`),
  );
  if (manifest.status && version.subresources?.status) {
    const path = `${pathOfKind(definition, manifest)}/${manifest.metadata.name}/status`;
    const written = await send("PUT", path, { ...answer, status: manifest.status });
    assert.equal(written.status, 200, written.message);
  }
}

/** Whether the server would replace the stored object of that name. */
export async function allowsUpdate(definition, manifest) {
  const path = `${pathOfKind(definition, manifest)}/${manifest.metadata.name}`;
  const { resourceVersion } = (await send("GET", path)).answer.metadata;

  const successor = { ...manifest, metadata: { ...manifest.metadata, resourceVersion } };
  const { status, message } = await send("PUT", path + DRY_RUN, successor);
  assert.ok([200, 422].includes(status), `${status}: ${message}`);
  return status === 200;
}

/** The server takes a moment to serve a new kind. */
function postObject(definition, manifest, query) {
  return retrying(404, () => post(pathOfKind(definition, manifest) + query, manifest));
}

function pathOfKind({ spec }, manifest) {
  const namespace = spec.scope === "Namespaced" ? "/namespaces/default" : "";
  return `/apis/${manifest.apiVersion}${namespace}/${spec.names.plural}`;
}

async function retrying(passingStatus, request) {
  let result = await request();
  for (let tries = 1; result.status === passingStatus && tries < MAX_TRIES; tries++) {
    await sleep(RETRY_INTERVAL_MS);
    result = await request();
  }
  return result;
}

const resourcesByApi = new Map();

/** Whether the server would create an object of any kind that it serves, and if not, why. */
export async function judgeObject(object) {
  const { apiVersion, kind } = object;
  const api = apiVersion.includes("/") ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  if (!resourcesByApi.has(api)) resourcesByApi.set(api, (await send("GET", api)).answer.resources);
  const isOfKind = (resource) => resource.kind === kind && !resource.name.includes("/");
  const { name, namespaced } = resourcesByApi.get(api).find(isOfKind);

  const namespace = namespaced ? `/namespaces/${object.metadata?.namespace || "default"}` : "";
  const { status, message } = await post(`${api}${namespace}/${name}${DRY_RUN}`, object);
  return { isAccepted: status === 201 || status === 409, message };
}
