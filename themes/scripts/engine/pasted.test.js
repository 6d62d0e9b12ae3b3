import assert from "node:assert/strict";
import { test } from "node:test";
import { wordsOfQuery } from "./pasted.js";

function assertWords(cases) {
  assert.deepEqual(
    cases.map(([typed]) => [typed, wordsOfQuery(typed).join(" ")]),
    cases,
  );
}

test("typed words and paths are taken whole", () => {
  assertWords([
    ["", ""],
    ["rds kmsKey", "rds kms key"],
    ["Widget spec.rules[0].port", "widget spec rules port"],
    ["the size is too large", "the size is too large"],
  ]);
});

test("an error gives its kind and its path", () => {
  assertWords([
    ['The Server "a" is invalid: spec.hosts[0].url: Required value', "server spec hosts url"],
    ['Server.example.com "a" is invalid: [spec.a: No, spec.b: No]', "server example com spec a"],
    ['The Server "a" is invalid: * status.phase: Unsupported value', "server status phase"],
    ['Server in version "v1" cannot be handled: unknown field "spec.szie"', "server spec szie"],
    ['error: unknown field \\"spec.size\\"', "spec size"],
    ["spec.labels[team].value must be set", "spec labels value"],
  ]);
});

test("an error of a rule on spec gives the field that its message names", () => {
  assertWords([
    ['The Server "a" is invalid: spec: Invalid value: spec.size is fixed', "server spec size"],
    ['The Server "a" is invalid: spec: Invalid value: no', "server spec"],
  ]);
});

test("a manifest gives its API version and its kind", () => {
  assertWords([
    ["kind: Server", "server"],
    ["apiVersion: example.com/v1", "example com v1"],
    ["kind: 'Server'\napiVersion: example.com/v1\nspec:\n  size: 1", "example com v1 server"],
    ['{"apiVersion":"example.com/v1","kind":"Server","spec":{}}', "example com v1 server"],
  ]);
});

test("a query with more words than a mask has bits keeps its start and its end", () => {
  const words = Array.from({ length: 40 }, (_, number) => `w${number}`);

  assert.deepEqual(wordsOfQuery(words.join(" ")), [...words.slice(0, 4), ...words.slice(16)]);
});
