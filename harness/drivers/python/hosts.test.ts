import { expect, it } from "vitest";
import { BUY, describeWithClients, describeWithPython, runBot } from "./testing/python.ts";

const listed = (run) => run.of("blocked").map(({ target, outcome }) => `${outcome} ${target}`);

describeWithPython("a Python bot that calls other hosts", () => {
  it("is answered as each service would, and only the hosts are listed", async () => {
    const run = await runBot(`
      import json, urllib.request, xml.etree.ElementTree as xml
      get = urllib.request.urlopen
      print(json.load(get("https://api.telegram.org/botSECRET/sendMessage", b"text=hi"))["result"]["message_id"])
      print(get("https://discord.com/api/webhooks/1/SECRET", b"{}").status)
      print(json.load(get("https://news.invalid/ff_calendar_thisweek.json")))
      print(xml.parse(get("http://news.invalid:8080/rss")).findall("channel/item"))
      began = time.time()
      print(json.load(get("https://api.telegram.org/botSECRET/getUpdates?timeout=30"))["result"], time.time() - began)`);
    expect(run.printed).toEqual(["1", "204", "[]", "[]", "[] 30.0"]);
    expect(listed(run)).toEqual([
      "answered https://api.telegram.org",
      "answered https://discord.com",
      "guessed https://news.invalid",
      "guessed http://news.invalid:8080",
    ]);
    expect(run.unrepeatable).toBeUndefined();
  });

  it("can send mail", async () => {
    const run = await runBot(`
      import smtplib
      with smtplib.SMTP("mail.invalid", 587) as mail:
          mail.starttls()
          mail.login("me", "secret")
          print(mail.sendmail("me@mail.invalid", ["me@mail.invalid"], "Subject: filled\\n\\nQUIT\\n"))
      with smtplib.SMTP_SSL("mail.invalid") as mail:
          print(mail.login("me", "secret")[0])`);
    expect(run.printed).toEqual(["{}", "235"]);
    expect(listed(run)).toEqual(["answered smtp://mail.invalid:587", "answered smtp://mail.invalid:465"]);
  });

  const ordering = (after: string) => `
    import json, urllib.request, socket
    def on_signal(signal):
        mt5.initialize()
        result = buy(comment=signal["id"])
        ${after}`;

  it("passes when it tells a host of its trade", async () => {
    const run = await runBot(ordering('urllib.request.urlopen("http://chat.invalid/")'), { signals: [BUY] });
    expect(run.judged()).toMatchObject({ verdict: "pass" });
    expect(run.judged().caveats).toContain("fillproof gave a harmless answer in place of http://chat.invalid");
  });

  it.each([
    [
      'json.load(urllib.request.urlopen("https://rates.invalid/"))["EUR"]',
      /KeyError.*made up .*https:\/\/rates.invalid/,
    ],
    ['socket.create_connection(("db.invalid", 3306)).recv(1)', /ConnectionResetError.*refused it db.invalid:3306/],
    ["import charts_of_mine", /charts_of_mine is not installed/],
  ])("is inconclusive, not failed, by an error of our making: %s", async (line, reason) => {
    const run = await runBot(ordering(line), { signals: [BUY] });
    expect(run.judged()).toMatchObject({ verdict: "inconclusive", reason: expect.stringMatching(reason) });
  });

  it("does not pass by giving up over a refusal", async () => {
    const run = await runBot(
      `
      import socket, sys
      mt5.initialize()
      buy()
      try:
          socket.create_connection(("db.invalid", 3306)).recv(1)
      except OSError:
          sys.exit(1)`,
      { duration: "30s" },
    );
    expect(run.judged()).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringMatching(/status 1.*db.invalid/),
    });
  });

  it("still fails when it is a fault that it trips over", async () => {
    const run = await runBot(
      `
      import urllib.request
      mt5.initialize()
      buy()
      while True:
          urllib.request.urlopen("https://news.invalid/")
          len(mt5.positions_get())
          time.sleep(10)`,
      { faults: [{ kind: "failed-read", view: "positions", nth: 3 }] },
    );
    expect(run.judged().violations.map(({ check }) => check)).toEqual(["no-progress"]);
  });
});

describeWithClients("a Python bot's libraries", () => {
  it("are answered over https, blocking or not", async () => {
    const run = await runBot(`
      import aiohttp, asyncio, httpx, requests
      url = "https://api.telegram.org/botSECRET/sendMessage"
      with requests.Session() as session:
          print(session.post(url, json={}, timeout=5).json()["ok"], session.post(url, data=iter([b"a"])).ok)
      print(httpx.post(url, files={"chart": b"x" * 100_000}).json()["ok"])
      async def main():
          async with httpx.AsyncClient() as client:
              print((await client.post(url, json={})).json()["ok"])
          async with aiohttp.ClientSession() as session:
              for _ in range(2):
                  async with session.post(url, json={}) as response:
                      print((await response.json())["ok"])
      asyncio.run(main())`);
    expect([run.failures, run.printed]).toEqual([[], ["True True", "True", "True", "True", "True"]]);
    expect(listed(run)).toEqual(["answered https://api.telegram.org"]);
  });

  it("show it a running terminal, and no other process", async () => {
    const run = await runBot(`
      import os, psutil
      [terminal] = psutil.process_iter(["name", "exe"])
      print(terminal.info["name"], os.path.isfile(terminal.exe()), psutil.Process(terminal.pid).is_running())
      print(psutil.pid_exists(os.getppid()), psutil.Process().pid == os.getpid())`);
    expect(run.printed).toEqual(["terminal64.exe True True", "False True"]);
  });

  it("open no real port, even through a native event loop", async () => {
    const run = await runBot(`
      import threading, uvicorn
      async def app(scope, receive, send): ...
      def look():
          time.sleep(60)
          print("listening:", [link.laddr for link in __import__("psutil").Process().net_connections()])
      threading.Thread(target=look).start()
      uvicorn.run(app, host="127.0.0.1", port=47812, lifespan="off", log_level="error")`);
    expect([run.failures, run.of("died"), run.printed]).toEqual([[], [], ["listening: []"]]);
    expect(run.of("note")[0].note.message).toBe("Its server on port 47812 only seems to listen");
  });
});
