import assert from "node:assert/strict";
import { test } from "node:test";
import { offersFor } from "./releases.js";

const NAMES = ["v1.0.0", "v1.1.0", "v1.1.1", "v1.1.2", "v1.1.3", "v1.10.0"];
const KNOWN = {
  releases: NAMES.map((name) => [name, name]),
  pages: {
    "a.io/Gone/v1": [0, 4],
    "a.io/Widget/v1beta1": [0],
    "a.io/Widget/v1": [4, 5],
  },
};

function assertOffers(cases) {
  const offered = cases.map(([path]) => [path, ...offersFor(KNOWN, path).map((one) => one.path)]);
  assert.deepEqual(offered, cases);
}

test("a release without pages offers its own line, even if another is fewer releases away", () => {
  assertOffers([
    ["releases/v1.1.0/a.io/Gone/v1/", "releases/v1.1.3/a.io/Gone/v1/index.html"],
    ["releases/1.1/a.io/gone", "releases/v1.1.3/a.io/Gone/index.html"],
    ["releases/v1.1.0/a.io/index.html", "releases/v1.1.3/a.io/index.html"],
    ["releases/v1.1.0", "releases/v1.1.3/index.html"],
    ["releases/v1.1.0/b.io/Other/v1/", "releases/v1.1.3/index.html"],
  ]);
});

test("a release that the site does not know is placed by its numbers", () => {
  assertOffers([
    ["releases/v0.9.0/", "releases/v1.0.0/index.html"],
    ["releases/v1.11.0/", "releases/v1.10.0/index.html"],
  ]);
});

test("what was removed offers the newest release that has it", () => {
  assertOffers([
    ["a.io/Gone/v1/index.html", "releases/v1.1.3/a.io/Gone/v1/index.html"],
    [
      "a.io/Widget/v1beta1/",
      "releases/v1.0.0/a.io/Widget/v1beta1/index.html",
      "releases/v1.10.0/a.io/Widget/index.html",
    ],
    ["a.io/Never/v1/"],
  ]);
});
