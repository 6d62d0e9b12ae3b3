// Stands in for GitHub on loopback: `node forge.js FILES REPOSITORY`. It prints its address.
//
// Below /owner/crdbook it has git's HTTP protocol for the repository, and the files of releases.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";

const [files, repository] = process.argv.slice(2);

function answerGit(request, url, inside, body, response) {
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: path.join(repository, ".git"),
    GIT_HTTP_EXPORT_ALL: "1",
    PATH_INFO: inside,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"] ?? "",
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input: body });

  const endOfHead = stdout.indexOf("\r\n\r\n");
  const [, contentType] = String(stdout).match(/^Content-Type: (.*)\r$/m);
  response.writeHead(200, { "Content-Type": contentType });
  response.end(stdout.subarray(endOfHead + "\r\n\r\n".length));
}

/** As on GitHub, the address of a release's file leads on to another. */
function answerFile(url, inside, response) {
  const file = path.join(files, inside);
  if (fs.existsSync(`${file}.forbidden`)) {
    response.writeHead(403).end();
  } else if (!fs.existsSync(file)) {
    response.writeHead(404).end("Not Found");
  } else if (url.search) {
    response.end(fs.readFileSync(file));
  } else {
    response.writeHead(302, { Location: `${url.pathname}?signed` }).end();
  }
}

const server = http.createServer(async (request, response) => {
  const url = new URL(request.url, "http://127.0.0.1");
  const inside = url.pathname.replace(/^\/owner\/crdbook(\.git)?/, "");
  if (inside.startsWith("/releases/")) {
    answerFile(url, inside, response);
  } else {
    answerGit(request, url, inside, await buffer(request), response);
  }
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
