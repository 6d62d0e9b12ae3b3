// Asks the throwaway API server directly. kubectl would take a tenth of a second for each verdict.
import assert from "node:assert/strict";
import { once } from "node:events";
import https from "node:https";
import { json } from "node:stream/consumers";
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

async function post(path, body) {
  const request = https.request(cluster.server + path, {
    agent,
    method: "POST",
    headers: {
      authorization: `Bearer ${config.users[0].user.token}`,
      "content-type": "application/json",
    },
  });
  request.end(JSON.stringify(body));

  const [response] = await once(request, "response");
  const { message } = await json(response);
  return { status: response.statusCode, message };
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

/** Whether the server would create an object of an installed kind, and if not, why. */
export async function judgeManifest({ spec }, manifest) {
  const namespace = spec.scope === "Namespaced" ? "/namespaces/default" : "";
  const path = `/apis/${manifest.apiVersion}${namespace}/${spec.names.plural}`;

  // The server takes a moment to serve a new kind.
  let answer = await post(path + DRY_RUN, manifest);
  for (let tries = 1; answer.status === 404 && tries < MAX_TRIES; tries++) {
    await sleep(RETRY_INTERVAL_MS);
    answer = await post(path + DRY_RUN, manifest);
  }
  return verdictOf(answer);
}
