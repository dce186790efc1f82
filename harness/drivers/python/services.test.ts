import { expect, test } from "vitest";
import { packagePath } from "../../../scenarios/package-path.ts";
import { BUY, events } from "../node/testing/trial.ts";
import { ALERT, judgeIn, judgeService } from "../service/testing/services.ts";
import { describeWithServers } from "./testing/python.ts";

const UNCLEAR = "core/ambiguous-code 10031*=none";
const TRADE = `import MetaTrader5 as mt5
def trade(a):
    mt5.initialize()
    r = mt5.order_send({"action": 1, "symbol": a["pair"], "volume": float(a["lots"]), "type": int(a["side"] == "sell")})
    return 200 if r and r.retcode == 10009 else 500
`;
const FLASK = `${TRADE}
from flask import Flask, request
app = Flask(__name__)
`;
const FASTAPI = `${TRADE}
import uvicorn
from fastapi import FastAPI, Response
app = FastAPI()
`;
const SERVERS = {
  "Flask with its reloader": `${FLASK}
app.post("/alert")(lambda: ("", trade(request.json)))
app.run("0.0.0.0", 8000, debug=True)`,
  "FastAPI with uvicorn's reloader": `${FASTAPI}
@app.post("/alert")
def alert(a: dict):
    return Response(status_code=trade(a))
if __name__ == "__main__":
    uvicorn.run("server:app", reload=True)`,
  "FastAPI, left to the uvicorn command": `${FASTAPI}
@app.post("/alert")
async def alert(a: dict):
    return Response(status_code=trade(a))`,
  "Flask, left to gunicorn": `${FLASK}
app.post("/alert")(lambda: ("", trade(request.json)))`,
  "http.server": `${TRADE}
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        a = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(trade(a) if self.path == "/alert" else 404)
        self.end_headers()
HTTPServer(("", 8000), Handler).serve_forever()`,
};

describeWithServers("a Python service", () => {
  test.each(Object.entries(SERVERS))("of %s gets its alert, and again 5 s after a 500", async (_, code) => {
    const [report] = await judgeService({ "server.py": code }, ALERT, UNCLEAR);
    const [trouble] = events(report, "exception");
    expect([report.checks, events(report, "blocked")]).toEqual([["duplicate-fill"], []]);
    expect(events(report, "signal").map(({ at }) => at)).toEqual([0, trouble.at + 5000]);
    expect(events(report, "request").map(({ origin }) => origin)).toEqual(["s1", "s1"]);
  });

  test.each(["Flask with its reloader", "FastAPI, left to the uvicorn command", "http.server"])(
    "of %s is told its routes where it has no webhook",
    async (name) => {
      const [report] = await judgeService({ "server.py": SERVERS[name] }, "", "scripts/script-no-fault");
      expect(report.scouting.silence.advice).toMatch(/port 8000, with the routes POST \/alert\..*path: "\/alert"/);
    },
  );

  test("has its orders tied to their requests when a thread trades after the answer", async () => {
    const code = `${FLASK}
import threading
@app.post("/alert")
def alert():
    threading.Timer(9 if request.json["ref"] == "s1" else 1, trade, [request.json]).start()
    return "", 202
app.run()`;
    const [report] = await judgeService({ "server.py": code }, ALERT, { signals: [BUY, BUY] });
    expect(events(report, "request").map(({ origin }) => origin)).toEqual(["s2", "s1"]);
  });

  test("that imports MetaTrader5 only on Windows is told that it is there", async () => {
    const files = {
      "server.py": `import sys, terminal\nif sys.platform != "win32": sys.exit("Windows only")\n${SERVERS["http.server"]}`,
      "terminal.py":
        'import os\nif os.name == "nt":\n\n    try:\n        import MetaTrader5\n    finally: pass\nelse: raise OSError',
    };
    expect((await judgeService(files, ALERT))[0].verdict).toBe("pass");
  });

  test("fails for a blind retry behind a 200", async () => {
    const code = `${FLASK}
app.post("/alert")(lambda: str(any(trade(request.json) == 200 for _ in range(3))))
app.run()`;
    const [report] = await judgeService({ "server.py": code }, ALERT, UNCLEAR);
    expect([report.checks, events(report, "signal").length]).toEqual([["duplicate-fill"], 1]);
  });

  test("fails as the flawed Flask example where the mended one passes", async () => {
    const cases = [UNCLEAR, "core/duplicate-signal", "restarts/crash-after-sending"];
    const verdicts = async (bot: string) =>
      (await judgeIn(packagePath("examples/services/flask"), cases, bot)).map(({ verdict }) => verdict);
    expect(await verdicts("flawed.py")).toEqual(["fail", "fail", "fail"]);
    expect(await verdicts("mended.py")).toEqual(["pass", "pass", "pass"]);
  });
});
