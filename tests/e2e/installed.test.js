import assert from "node:assert/strict";
import { test } from "node:test";
import { crd, crdbook, read, scratch, serve } from "./support/programs.js";

test("the binary builds and serves a site far from its sources", async (t) => {
  const cwd = scratch({ "widget.json": crd("Widget", {}) });
  crdbook(["build"], { cwd });
  const style = read(cwd, "site/index.html").match(/assets\/style\.\w+\.css/)[0];
  const server = await serve(cwd);
  t.after(server.stop);
  assert.match(await (await fetch(`${server.url}example.com/Widget/v1/`)).text(), /A Widget\./);
  assert.equal(await (await fetch(server.url + style)).text(), read(cwd, "site", style));
});
