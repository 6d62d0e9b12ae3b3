// The model that ranks, on a catalog in which services, kinds and fields share their words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, crd, scratch } from "../../../tests/e2e/support/programs.js";
import { labelsOf, searchOf } from "../../../tests/e2e/support/search-engine.js";

const text = (description = "") => ({ type: "string", description });
const object = (properties) => ({ type: "object", properties });

const FIELDS_BY_KIND = {
  "s3/Bucket": { region: text() },
  "s3/BucketPolicy": { bucket: text() },
  "kms/Key": { policy: text("May be used by SNS.") },
  "iam/Role": { path: text() },
  "iam/RoleAlias": { target: text() },
  "ds/Directory": { kmsKey: text(), s3Bucket: text(), iamRole: text() },
  "rds/Instance": { kmsKeyId: text("Encrypts it."), backup: object({ kmsKeyId: text("Of it.") }) },
  "rds/Cluster": { kmsKeyId: text("The key for each instance."), securityGroupIds: text() },
  "sns/Topic": { kmsMasterKeyId: text(), retry: text("How long a failed delivery waits.") },
  "eks/NodeGroup": { roleArn: text("An IAM role."), delivery: text("Failed, or long.") },
  "schedule/ScheduleGroup": { tags: text() },
  "gateway/Gateway": { listeners: text(), tls: text(), mode: text("In the core.") },
  "gateway/ListenerSet": {},
  "gateway/TLSRoute": {},
  "mail-operator/Box": { volumeClaim: object({ size: text(), operator: text() }) },
  "schedule/Task": { group: text(), scheduleGroups: text() },
};

const definitions = Object.entries(FIELDS_BY_KIND).map(([name, properties]) => {
  const [service, kind] = name.split("/");
  const json = JSON.stringify(crd(kind, { properties }));
  return [`${kind}.json`, json.replaceAll("example.com", `${service}.example.com`)];
});
const search = await searchOf(build([scratch(Object.fromEntries(definitions))]));

async function assertFirst(cases) {
  const found = [];
  for (const [query] of cases) {
    found.push([query, labelsOf(await search(query))[0]]);
  }
  assert.deepEqual(found, cases);
}

test("a service and a kind come before a field that has both words", async () => {
  await assertFirst([
    ["s3 bucket", "Bucket"],
    ["iam role", "Role"],
    ["kms key", "Key"],
  ]);
});

test("the start of a kind's name finds it, though its words spell other names", async () => {
  await assertFirst([
    ["BucketPol", "BucketPolicy"],
    ["RoleA", "RoleAlias"],
    ["ScheduleGro", "ScheduleGroup"],
  ]);
});

test("every reading of a query competes", async () => {
  await assertFirst([
    ["sns kms key", "Topic.spec.kmsMasterKeyId"],
    ["instance kms key", "Instance.spec.kmsKeyId"],
    ["mail-operator volume claim", "Box.spec.volumeClaim"],
    ["eks iam role", "NodeGroup.spec.roleArn"],
    ["how long a failed delivery", "Topic.spec.retry"],
  ]);
});

test("a kind and the whole name of its field come before another kind that has those words", async () => {
  await assertFirst([
    ["gateway listeners", "Gateway.spec.listeners"],
    ["gateway tls", "Gateway.spec.tls"],
  ]);
});

test("the start of a word is a slip only if its correction fits far better", async () => {
  assert.equal((await search("inst kms key")).correction, null);
  assert.equal((await search("buck region")).correction, null);
});

test("a word without its last s is not the start of another", async () => {
  const { correction } = await search("cors");

  assert.deepEqual(correction, { typed: "cors", meant: "core" });
});

test("fillers, order and plurals do no harm", async () => {
  await assertFirst([
    ["KMS key of RDS instance", "Instance.spec.kmsKeyId"],
    ["what is the region for an S3 bucket", "Bucket.spec.region"],
    ["rds backup of", "Instance.spec.backup"],
    ["s3 bucket policies", "BucketPolicy"],
    ["rds security groups", "Cluster.spec.securityGroupIds"],
  ]);
});

test("a word that the catalog has is never a slip", async () => {
  const { correction, missingWords } = await search("rds s3 bucket");

  assert.deepEqual({ correction, missingWords }, { correction: null, missingWords: ["rds"] });
});

test("an error finds only what its kind has", async () => {
  const ofInstance = (path) => `(a/b; rds.example.com/v1, Kind=Instance): ${path}: not declared`;

  await assertFirst([
    [ofInstance(".spec.kmsKeyID"), "Instance.spec.kmsKeyId"],
    [ofInstance(".spec.backups.kmsKeyId"), "Instance.spec.backup.kmsKeyId"],
    [ofInstance(".spec.backup.region"), "Instance.spec.backup"],
    [ofInstance(".zebra"), "Instance"],
    [`error: the server doesn't have a resource type "buckets"`, "Bucket"],
    ['Error from server (NotFound): topics.sns.example.com "a" not found', "Topic"],
    ['no matches for kind "Bucket" in version "s3.example.org/v9"', "Bucket"],
  ]);
});

test("an error without a kind gives exact paths first, and asks for the kind", async () => {
  const error = 'unknown field "spec.kmsKeyID"';
  const answer = await search(error);

  assert.deepEqual(labelsOf(answer).slice(0, 2).sort(), [
    "Cluster.spec.kmsKeyId",
    "Instance.spec.kmsKeyId",
  ]);
  assert.equal(answer.wantsKind, true);
  assert.equal((await search(`${error} Cluster`)).wantsKind, false);
  await assertFirst([
    [`${error} Cluster`, "Cluster.spec.kmsKeyId"],
    [`rds instance ${error}`, "Instance.spec.kmsKeyId"],
  ]);
});
