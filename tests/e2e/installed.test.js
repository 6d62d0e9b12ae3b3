// What only an installed binary, or one on a terminal, can show.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { crd, crdbook, read, run, scratch, serve, tryCrdbook } from "./support/programs.js";

const YELLOW = "\x1b[33m";

async function fetchText(url) {
  const response = await fetch(url);
  return response.text();
}

test("the binary builds and serves a site far from its sources", async (t) => {
  const cwd = scratch({ "widget.json": crd("Widget", {}) });

  crdbook(["build"], { cwd });
  const [styleSheet] = read(cwd, "site/index.html").match(/assets\/style\.\w+\.css/);

  const root = await serve(t, cwd);
  assert.match(await fetchText(`${root}example.com/Widget/v1/`), /A Widget\./);
  assert.equal(await fetchText(root + styleSheet), read(cwd, "site", styleSheet));
});

/** The folder and environment of a project whose `helm` is slow, and whose CRD gets a warning. */
function slowProject() {
  const definition = crd("Widget", { required: ["ghost"] });
  const cwd = scratch({
    "chart/Chart.yaml": "",
    "bin/helm": `#!/bin/sh\nsleep 2\necho '${JSON.stringify(definition)}'\n`,
  });
  fs.chmodSync(`${cwd}/bin/helm`, 0o755);

  const env = {
    PATH: `${cwd}/bin:${process.env.PATH}`,
    TERM: "xterm",
    CRDBOOK: process.env.CRDBOOK,
  };
  return { cwd, env };
}

/** What a shell command shows on a terminal. */
function onTerminal(command, options) {
  return run("script", ["--quiet", "--return", "--command", command, "/dev/null"], options);
}

test("on a terminal, slow work gets a progress bar and messages get colour", () => {
  const shown = onTerminal('"$CRDBOOK" build chart', slowProject());

  assert.match(shown, /Opening chart/);
  assert.ok(shown.includes(YELLOW), `there is no colour in:\n${shown}`);
});

test("NO_COLOR turns the colour off", () => {
  const shown = onTerminal('NO_COLOR=1 "$CRDBOOK" build chart', slowProject());

  assert.ok(!shown.includes(YELLOW), `there is colour in:\n${shown}`);
});

test("without a terminal, slow work gets no progress bar", () => {
  const { status, stderr } = tryCrdbook(["build", "chart"], slowProject());

  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /Opening/);
});
