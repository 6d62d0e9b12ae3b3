// A site whose one kind is long enough to get lost in. It has three versions and an old release.
import { build, crd, numberedProperties, scratch } from "./programs.js";

export const SERVER = "example.com/Server/v1/index.html";
const DEEP_NAMES = Array.from({ length: 24 }, (_, depth) => `inner${depth}Level`);
export const DEEP_PATH = ["spec", ...DEEP_NAMES].join(".");

const text = (description) => ({ type: "string", description });
const object = (properties, more) => ({ type: "object", properties, ...more });
const listOf = (items) => ({ type: "array", items });

const PARAGRAPH = "Many words fill this paragraph. ".repeat(12);
const tlsConfig = object(
  {
    caFile: text("The authority."),
    keyFile: text("The key."),
    minVersion: text("The oldest TLS version."),
  },
  { description: "How to connect." },
);
const deep = DEEP_NAMES.reduceRight((inner, name) => object({ [name]: inner }), text("Deep."));

const spec = {
  required: ["login", "storage"],
  properties: {
    ...deep.properties,
    ...numberedProperties("part", text("One of many."), { count: 60 }),
    login: object(
      { token: text("A key."), password: text("A key."), realm: text("A key's realm.") },
      {
        "x-kubernetes-validations": [
          {
            rule: "has(self.token) != has(self.password)",
            message: "choose either a token or a password",
          },
        ],
      },
    ),
    match: { ...text("As in (a+b)."), enum: ["Exact", "RegularExpression"] },
    notes: text(`${PARAGRAPH}\n\n${PARAGRAPH}\n\n${PARAGRAPH}This is the epilogue.`),
    remoteWrite: listOf(object({ url: text("Where to."), tlsConfig }, { required: ["url"] })),
    routes: {
      type: "object",
      additionalProperties: listOf(object({ weight: { type: "integer" } })),
    },
    storage: object(
      { disk: text(""), bucket: text(""), size: text("") },
      { oneOf: [{ required: ["disk"] }, { required: ["bucket"] }] },
    ),
    ...numberedProperties("zone", text("At the end."), { count: 20 }),
  },
};

const SAMPLE = `apiVersion: example.com/v1
kind: Server
metadata:
  name: main
spec:
  login:
    token: abc
  storage:
    disk: fast
  match: Exact
  part7: seven
`;

export function buildServerSite() {
  const server = crd("Server", spec);
  const [v1] = server.spec.versions;
  server.spec.versions.push(
    { ...v1, name: "v1beta1", storage: false, deprecated: true },
    { ...v1, name: "v1alpha1", storage: false, served: false },
  );

  const older = crd("Server", { properties: { ...spec.properties, gone: text("") } });
  const cwd = scratch({
    "crdbook.yaml": "sources: new\nexamples: samples\n",
    "new/server.json": server,
    "old/server.json": older,
    "samples/main.yaml": SAMPLE,
  });
  return build(["--release", "v1.0.0=old", "--release", "v2.0.0=new"], { cwd });
}
