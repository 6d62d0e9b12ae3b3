import assert from "node:assert/strict";
import { test } from "node:test";
import { fromGaps, loadEntry, shardOfTerm } from "./shards.js";
import { findTermsStartingWith } from "./terms.js";

const FIRST_TERMS = ["bucket", "port", "portal", "ports", "portsmouth", "zone"];

/** An index whose shards each hold their own name, twice. It notes what is asked of it. */
function createIndex() {
  const requests = [];
  return {
    terms: FIRST_TERMS.map((term, number) => [term, 100 + number]),
    entries: [0, 2, 4].map((firstEntry, number) => [firstEntry, 200 + number]),
    requests,
    async loadShard(name, bytes) {
      requests.push(`${name}?${bytes}`);
      return [`first of ${name}`, `second of ${name}`];
    },
  };
}

async function requestsFor(word) {
  const index = createIndex();
  await findTermsStartingWith({ index }, word);
  return index.requests;
}

test("gaps add up to rising numbers", () => {
  assert.deepEqual(fromGaps([3, 1, 4]), [3, 4, 8]);
  assert.deepEqual(fromGaps([]), []);
});

test("a term is in the last shard that does not start after it", () => {
  const terms = ["a", "bucket", "por", "port", "porta", "zz"];

  const numbers = terms.map((term) => shardOfTerm(createIndex(), term));

  assert.deepEqual(numbers, [0, 0, 0, 1, 1, 5]);
});

test("an entry is counted from the start of its shard", async () => {
  const index = createIndex();

  const entries = await Promise.all([1, 2, 5].map((number) => loadEntry(index, number)));

  assert.deepEqual(entries, ["second of entries-0", "first of entries-1", "second of entries-2"]);
  assert.deepEqual(index.requests, ["entries-0?200", "entries-1?201", "entries-2?202"]);
});

test("a word loads the shards into which its terms run on, but at most three", async () => {
  assert.deepEqual(await requestsFor("cache"), ["terms-0?100"]);
  assert.deepEqual(await requestsFor("ports"), ["terms-3?103", "terms-4?104"]);
  assert.deepEqual(await requestsFor("port"), ["terms-1?101", "terms-2?102", "terms-3?103"]);
});

test("an index without terms loads no shard", async () => {
  const index = { ...createIndex(), terms: [] };

  assert.deepEqual(await findTermsStartingWith({ index }, "port"), []);
  assert.deepEqual(index.requests, []);
});
