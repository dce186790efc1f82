/** Every target here is a loopback server that the test starts, and must see nothing unless it is allowed. */
import dgram from "node:dgram";
import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { blocked, botWith, events, runBot, said, writeFiles } from "./testing/trial.ts";

let server: http.Server;
let udp: dgram.Socket;
let port: number;
let udpPort: number;
let arrivals: string[];

beforeEach(async () => {
  arrivals = [];
  server = http.createServer((request, response) => {
    arrivals.push(request.url);
    setTimeout(() => response.end("real"), 30);
  });
  server.on("connection", () => arrivals.push("connection")).listen(0, "127.0.0.1");
  udp = dgram.createSocket("udp4").on("message", () => arrivals.push("datagram"));
  udp.bind(0, "127.0.0.1");
  await Promise.all([once(server, "listening"), once(udp, "listening")]);
  port = server.address().port;
  udpPort = udp.address().port;
});

afterEach(() => {
  server.close().closeAllConnections();
  udp.close();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

const TOP = `import net from "node:net"; import tls from "node:tls"; import http from "node:http"; import http2 from "node:http2";
  import dgram from "node:dgram"; import dns from "node:dns"; import axios from "axios"; import got from "got";
  import { once } from "node:events"; import * as children from "node:child_process"; import { Worker } from "node:worker_threads";
  const port = Number(process.env.PORT), udpPort = Number(process.env.UDP_PORT), host = "127.0.0.1", url = "http://" + host + ":" + port;
  const called = (start) => new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));`;

function attempt(code, spec = {}, top = "") {
  const body = `try { say(await (async () => ${code})()); } catch (error) { say(error.cause?.code ?? error.code); }`;
  return runBot(botWith(body, TOP + top), {
    spec: { env: { PORT: String(port), UDP_PORT: String(udpPort) }, ...spec },
  });
}

/** One real round trip, by which time anything sent earlier has arrived too. */
async function arrived() {
  const [response] = await once(http.get({ host: "127.0.0.1", port, path: "/last", agent: false }), "response");
  response.resume();
  expect(arrivals.slice(-2)).toEqual(["connection", "/last"]);
  return arrivals.slice(0, -2);
}

test.each([
  ["fetch", `(await fetch(url + "/orders.json?token=secret")).text()`],
  ["axios", `(await axios.get(url + "/orders.json", { responseType: "text" })).data`],
  ["got", "got(url).text()"],
  [
    "an agent of its own",
    `(await (await once(http.get(url, { agent: new http.Agent({ keepAlive: true }) }), "response"))[0].toArray()).join("")`,
  ],
])("HTTP by %s is answered here, and listed", async (_, code) => {
  const run = await attempt(code);
  expect([said(run), blocked(run), await arrived()]).toEqual([["{}"], [`http://127.0.0.1:${port}`], []]);
});

describe("refuses and lists", () => {
  test.each([
    [
      "a socket of its own",
      `once(http.get(url, { createConnection: () => net.connect(port, host) }), "response")`,
      "127.0.0.1:PORT",
    ],
    ["net", `once(net.connect(port, host).end("data"), "connect")`, "127.0.0.1:PORT"],
    ["net.Socket", `once(new net.Socket().connect(String(port), host), "connect")`, "127.0.0.1:PORT"],
    ["tls", `once(tls.connect({ port, host }), "secureConnect")`, "127.0.0.1:PORT"],
    ["http2", `once(http2.connect(url), "connect")`, "127.0.0.1:PORT"],
    [
      "an undici agent of its own",
      `new Promise((_, onError) =>
      new (globalThis[Symbol.for("undici.globalDispatcher.1")].constructor)().dispatch({ origin: url, path: "/", method: "GET" },
        { onError, onConnect() {}, onHeaders() {}, onData() {}, onComplete() {} }))`,
      "127.0.0.1:PORT",
    ],
    ["dgram", `called((done) => dgram.createSocket("udp4").send("data", udpPort, host, done))`, "udp://127.0.0.1:UDP"],
    [
      "connected dgram",
      `once((() => { const s = dgram.createSocket("udp4"); s.connect(udpPort, host); return s; })(), "connect")`,
      "udp://127.0.0.1:UDP",
    ],
  ])("%s", async (_, code, target) => {
    const run = await attempt(code);
    expect(said(run)).toEqual(["ECONNREFUSED"]);
    expect(blocked(run)).toEqual([target.replace("PORT", port).replace("UDP", udpPort)]);
    expect(await arrived()).toEqual([]);
  });

  test.each([
    ["callback", `called((done) => resolver(dns).resolve4("broker.invalid", done))`],
    ["promise", `resolver(dns.promises).resolveTxt("broker.invalid")`],
  ])("a DNS query by %s", async (_, code) => {
    const top = `const resolver = (api) => { const made = new api.Resolver(); made.setServers([host + ":" + udpPort]); return made; };`;
    const run = await attempt(code, {}, top);
    expect(said(run)).toEqual(["ENOTFOUND"]);
    expect(blocked(run)).toEqual(["a DNS query for broker.invalid"]);
    expect(await arrived()).toEqual([]);
  });

  test("a local socket", async () => {
    const folder = writeFiles({});
    const path = process.platform === "win32" ? join("\\\\?\\pipe", folder) : join(folder, "socket");
    const local = net.createServer(() => arrivals.push("local")).listen(path);
    const run = await attempt(`once(net.connect(${JSON.stringify(path)}), "connect")`);
    local.close();
    expect([said(run), blocked(run), await arrived()]).toEqual([["ECONNREFUSED"], [path], []]);
  });

  test.each(["spawn", "spawnSync", "execFile", "execFileSync", "exec", "execSync", "fork", "Worker"])(
    "%s",
    async (way) => {
      const folder = writeFiles({ "mark.cjs": `require("node:fs").writeFileSync(__dirname + "/ran", "");` });
      const script = JSON.stringify(join(folder, "mark.cjs"));
      const code = {
        Worker: `new Worker(${script})`,
        fork: `children.fork(${script})`,
        exec: `children.exec('node ${script}')`,
        execSync: `children.execSync('node ${script}')`,
      }[way];
      const run = await attempt(code ?? `children.${way}("node", [${script}])`);
      expect(said(run)).toEqual(["EACCES"]);
      expect(blocked(run)).toEqual([expect.stringMatching(/^a (child process|worker thread)/)]);
      expect(existsSync(join(folder, "ran"))).toBe(false);
    },
  );

  test("WebSocket, whether Node's own or the handshake that packages make", async () => {
    const code = `typeof WebSocket === "function"
      ? once(new WebSocket("ws://" + host + ":" + port), "error").then(() => "ECONNREFUSED")
      : once(http.get(url, { headers: { connection: "upgrade", upgrade: "websocket" }, createConnection: () => net.connect(port, host) }), "upgrade")`;
    const run = await attempt(code);
    expect(said(run)).toEqual(["ECONNREFUSED"]);
    expect(blocked(run)).toEqual([expect.stringContaining(`127.0.0.1:${port}`)]);
    expect(await arrived()).toEqual([]);
  });

  test("what a bot or its packages send as they load", async () => {
    const send = (path) => `fetch("http://127.0.0.1:${port}/${path}").catch(() => {});
      (await import("node:net")).connect(${port}, "127.0.0.1").on("error", () => {});`;
    const run = await runBot({
      "app/bot.mjs": botWith("", `import "eager"; ${send("bot")}`),
      "app/node_modules/eager/package.json": `{ "type": "module", "exports": "./index.js" }`,
      "app/node_modules/eager/index.js": send("package"),
    });
    expect(blocked(run).sort()).toEqual([`127.0.0.1:${port}`, `http://127.0.0.1:${port}`]);
    expect(await arrived()).toEqual([]);
  });

  test("a fetch captured earlier, with a connection already pooled, which still reaches the gateway", async () => {
    vi.stubGlobal("earlyFetch", fetch);
    await (await fetch(`http://127.0.0.1:${port}/before`)).text();
    const run = await attempt(
      `{ say((await earlyFetch(api + "/health", { headers })).status); return (await earlyFetch(url)).text(); }`,
    );
    expect(said(run)).toEqual([200, "{}"]);
    expect(await arrived()).toEqual(["connection", "/before"]);
  });

  test("a write to a socket that was already open", async () => {
    const socket = net.connect(port, "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    vi.stubGlobal("earlySocket", socket);
    const run = await attempt(`called((done) => earlySocket.write("GET /early HTTP/1.0\\r\\n\\r\\n", done))`);
    expect([said(run), blocked(run), await arrived()]).toEqual([["ECONNRESET"], [`127.0.0.1:${port}`], ["connection"]]);
  });

  test("a port other than the one allowed", async () => {
    const run = await attempt(`once(net.connect(port, host), "connect")`, {
      allowPorts: [udpPort === port ? 0 : udpPort],
    });
    expect([said(run), run.unrepeatable, await arrived()]).toEqual([["ECONNREFUSED"], undefined, []]);
  });
});

test("a bot's own server seems to listen, on a port that is taken", async () => {
  const run = await attempt(
    `new Promise((resolve) => { const s = http.createServer().listen(port, host, () => resolve(s.address().port)); })`,
  );
  expect(said(run)).toEqual([port]);
  expect(events(run, "note")[0].note.message).toBe(`Its server on 127.0.0.1:${port} only seems to listen`);
});

test("a proxy in the environment is not used", async () => {
  vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${port}`);
  vi.stubEnv("https_proxy", `http://127.0.0.1:${port}`);
  const run = await attempt(`(await axios.get(api + "/health", { headers })).status`);
  expect([said(run), blocked(run), await arrived()]).toEqual([[200], [], []]);
});

test.each([
  ["fetch", `(await fetch(url + "/db", { signal: AbortSignal.timeout(1000) })).text()`],
  ["axios", `(await axios.get(url + "/db", { timeout: 1000 })).data`],
  [
    "net",
    `String(await once(net.connect(port, host).on("connect", function () { this.write("GET /db HTTP/1.0\\r\\n\\r\\n"); }), "data")).slice(-4)`,
  ],
])("an allowed port is reached by %s while time stands still, and the run is not replayable", async (_, code) => {
  const run = await attempt(code, { allowPorts: [port] });
  expect(said(run)).toEqual(["real"]);
  expect(events(run, "return")[0].at).toBeLessThan(10);
  expect(run.unrepeatable).toBe(`the bot used the real port ${port}`);
  expect(await arrived()).toEqual(["connection", "/db"]);
});
