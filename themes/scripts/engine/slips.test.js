import assert from "node:assert/strict";
import { test } from "node:test";
import { labelsOf, searchOf } from "../../../tests/e2e/support/search-engine.js";
import { buildServerSite } from "../../../tests/e2e/support/server-site.js";

const MIN_VERSION = "Server.spec.remoteWrite.tlsConfig.minVersion";

const site = buildServerSite();
const search = await searchOf(site);

async function outcomeOf(answering) {
  const answer = await answering;
  const { missingWords, correction, lacksShards } = answer;
  return { results: labelsOf(answer), missingWords, correction, lacksShards };
}

function corrected(results, typed, meant) {
  return { results, missingWords: [], correction: { typed, meant }, lacksShards: false };
}

function uncorrected(results, missingWords) {
  return { results, missingWords, correction: null, lacksShards: false };
}

test("a letter may be wrong, missing, extra or swapped", async () => {
  for (const typed of ["varsion", "vrsion", "verrsion", "vresion"]) {
    const outcome = await outcomeOf(search(`min ${typed}`));

    assert.deepEqual(outcome, corrected([MIN_VERSION], typed, "version"));
  }
});

test("a slip is corrected in a kind, and in a word of a description", async () => {
  const ofKind = await outcomeOf(search("sevrer min version"));
  const ofDescription = await outcomeOf(search("epilouge"));

  assert.deepEqual(ofKind, corrected([MIN_VERSION], "sevrer", "server"));
  assert.deepEqual(ofDescription, corrected(["Server.spec.notes"], "epilouge", "epilogue"));
});

test("two slips in one word are too many", async () => {
  assert.deepEqual(await outcomeOf(search("vresoin")), uncorrected([], ["vresoin"]));
});

test("a word of two letters is not corrected", async () => {
  assert.deepEqual(await outcomeOf(search("cx")), uncorrected([], ["cx"]));
});

test("without a correction, the best partial match names what it lacks", async () => {
  assert.deepEqual(
    await outcomeOf(search("zebra caFile")),
    uncorrected(["Server.spec.remoteWrite.tlsConfig.caFile"], ["zebra"]),
  );
});

test("nothing is taken for a slip while a shard is missing", async () => {
  const searchWithoutTerms = await searchOf(site, { failing: /^terms-/ });

  const outcome = await outcomeOf(searchWithoutTerms("sevrer"));

  assert.deepEqual(outcome, { ...uncorrected([], ["sevrer"]), lacksShards: true });
});
