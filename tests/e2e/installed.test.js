import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { crd, crdbook, read, run, scratch, serve, tryCrdbook } from "./support/programs.js";

test("the binary builds and serves a site far from its sources", async (t) => {
  const cwd = scratch({ "widget.json": crd("Widget", {}) });
  crdbook(["build"], { cwd });
  const style = read(cwd, "site/index.html").match(/assets\/style\.\w+\.css/)[0];
  const server = await serve(cwd);
  t.after(server.stop);
  assert.match(await (await fetch(`${server.url}example.com/Widget/v1/`)).text(), /A Widget\./);
  assert.equal(await (await fetch(server.url + style)).text(), read(cwd, "site", style));
});

test("on a terminal, slow work gets a progress bar and messages get colour", () => {
  const cwd = scratch({
    "chart/Chart.yaml": "",
    "bin/helm": `#!/bin/sh\nsleep 2\necho '${JSON.stringify(crd("Widget", { required: ["ghost"] }))}'\n`,
  });
  fs.chmodSync(`${cwd}/bin/helm`, 0o755);
  const env = {
    PATH: `${cwd}/bin:${process.env.PATH}`,
    TERM: "xterm",
    CRDBOOK: process.env.CRDBOOK,
  };
  const onTerminal = (command) =>
    run("script", ["--quiet", "--return", "--command", command, "/dev/null"], { cwd, env });
  const coloured = (text) => text.includes("\x1b[33m");
  const shown = onTerminal('"$CRDBOOK" build chart');
  assert.ok(shown.includes("Opening chart") && coloured(shown), shown);
  assert.ok(!coloured(onTerminal('NO_COLOR=1 "$CRDBOOK" build chart')));
  assert.doesNotMatch(tryCrdbook(["build", "chart"], { cwd, env }).stderr, /Opening/);
});
