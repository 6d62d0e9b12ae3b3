import assert from "node:assert/strict";
import { test } from "node:test";
import { requestOf } from "./pasted.js";

/** A request is written as `Kind (hints): words`. */
function assertWords(cases) {
  const describe = ({ kind, hints, words }) =>
    kind ? `${kind} (${hints.join(" ")}): ${words.join(" ")}` : words.join(" ");
  assert.deepEqual(
    cases.map(([typed]) => [typed, describe(requestOf(typed))]),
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
    ['The Server "a" is invalid: spec.hosts[0].url: Required value', "Server (): spec hosts url"],
    ['Server.example.com "a" is invalid: [spec.a: No, spec.b: No]', "Server (example com): spec a"],
    ['The Server "a" is invalid: * status.phase: Unsupported value', "Server (): status phase"],
    [
      'Server in version "v1" cannot be handled: unknown field "spec.szie"',
      "Server (v1): spec szie",
    ],
    ['error: unknown field \\"spec.size\\"', "spec size"],
    [
      'a.io/v1, Kind=Server): .spec.ports[name="a b"].size: no',
      "Server (a io v1): spec ports size",
    ],
    ['no matches for kind "Server" in version "a.io/v2"', "Server (a io v2): server"],
    ['ValidationError(Server.spec): unknown field "szie" in io.a', "Server (): spec szie"],
    ['The Server "A" is invalid: metadata.name: Invalid value', "Server (): server"],
    ["spec.labels[team].value must be set", "spec labels value"],
  ]);
});

test("an error of a rule on spec gives the field that its message names", () => {
  assertWords([
    ['The Server "a" is invalid: spec: Invalid value: spec.size is fixed', "Server (): spec size"],
    ['The Server "a" is invalid: spec: Invalid value: no', "Server (): spec"],
  ]);
});

test("a manifest gives its API version and its kind", () => {
  assertWords([
    ["kind: Server", "Server (): server"],
    ["apiVersion: example.com/v1", "example com v1"],
    [
      "kind: 'Server'\napiVersion: example.com/v1\nspec:\n  size: 1",
      "Server (example com v1): server",
    ],
    [
      '{"apiVersion":"example.com/v1","kind":"Server","spec":{}}',
      "Server (example com v1): server",
    ],
  ]);
});

test("an address of the site gives its kind and its field", () => {
  assertWords([
    ["a.io/Server/v1/index.html#spec.size", "Server (a io v1): spec size"],
    ["shop/a.io/Server/", "Server (shop a io): server"],
  ]);
});

test("a query with more words than a mask has bits keeps its start and its end", () => {
  const words = Array.from({ length: 40 }, (_, number) => `w${number}`);

  assert.deepEqual(requestOf(words.join(" ")).words, [...words.slice(0, 4), ...words.slice(22)]);
});

test("of a long error, the kind at its start and the path at its end count", () => {
  const error = `{"kind":"Server","a":"${"a.".repeat(50_000)}"}: unknown field "spec.szie"`;

  assertWords([[error, "Server (): spec szie"]]);
});
