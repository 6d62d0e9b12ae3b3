import assert from "node:assert/strict";
import { test } from "node:test";
import { describeAnswer } from "./listing.js";

const EXACT = {
  results: [{}],
  missingWords: [],
  correction: null,
  hiddenResults: [],
  wantsKind: false,
  lacksShards: false,
};

test("the status says how the results differ from what was asked for", () => {
  for (const [difference, status] of [
    [{}, ""],
    [{ results: [] }, "Nothing found."],
    [
      { correction: { typed: "vresion", meant: "version" } },
      "Searched for “version” in place of “vresion”.",
    ],
    [{ wantsKind: true }, "Several kinds have this field. Add the name of yours."],
    [
      { results: [], hiddenResults: [{ places: [{ channels: ["alpha"] }] }] },
      "Nothing found. Hidden: 1 result in alpha.",
    ],
    [{ missingWords: ["a", "b"] }, "Nothing matches every word. The best match lacks “a”, “b”."],
    [
      { results: [], lacksShards: true },
      "A part of the search index did not load, so results may be missing.",
    ],
  ]) {
    assert.equal(describeAnswer({ ...EXACT, ...difference }), status);
  }
});
