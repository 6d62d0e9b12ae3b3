import assert from "node:assert/strict";
import { test } from "node:test";
import { wordsOf } from "../shared/words.js";
import { matchesTerms, termsOf } from "./terms.js";

/** The descriptions in which the filter finds what was typed. */
function found(typed, descriptions) {
  const terms = termsOf(typed);
  return descriptions.filter((body) => matchesTerms({ name: "", body, above: [] }, terms));
}

test("in a description, a word matches where one starts", () => {
  const starts = ["ports", "targetPort", "TCPPort", "tcp_port", "s3port", "使用port"];

  assert.deepEqual(found("port", [...starts, "Support", "SUPPORT", "éport"]), starts);
});

test("the filter finds each word that search sees in a name", () => {
  for (const name of ["tlsCAFile", "podIPsByZone", "größeÄnderung", "имяПоля", "使用tls连接"]) {
    const words = wordsOf(name);

    assert.deepEqual(
      words.filter((word) => found(word, [name]).length > 0),
      words,
    );
  }
});

test("what has no case matches anywhere", () => {
  assert.deepEqual(found("256", ["sha256", "sha512"]), ["sha256"]);
  assert.deepEqual(found("ไทย", ["ภาษาไทย", "ภาษา"]), ["ภาษาไทย"]);
});

test("every symbol stands for itself", () => {
  for (const symbol of "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") {
    assert.deepEqual(found(`a${symbol}b`, [`a${symbol}b`, "axb", "ab"]), [`a${symbol}b`]);
  }
});
