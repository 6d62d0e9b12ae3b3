import assert from "node:assert/strict";
import { test } from "node:test";
import { project, readJson } from "../../../tests/e2e/support/programs.js";
import { withoutListIndices, wordsOf } from "./words.js";

test("text is split as Rust splits it for the index", () => {
  const cases = readJson(project("tests/words.json"));

  assert.deepEqual(
    cases.map(([text]) => [text, wordsOf(text)]),
    cases,
  );
});

test("a path loses the indices of its lists, but not the keys of its maps", () => {
  assert.equal(withoutListIndices("a[12].b[*].c[].d[key]"), "a.b.c.d[key]");
});
