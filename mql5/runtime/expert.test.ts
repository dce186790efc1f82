import { describe, expect, test } from "vitest";
import { fault, prints, run } from "../testing/run.ts";

const BUY = `MqlTradeResult result;
  bool Buy(bool async = false, ulong magic = 7) {
    MqlTradeRequest request = {};
    request.action = TRADE_ACTION_DEAL; request.symbol = _Symbol; request.volume = 0.1; request.magic = magic;
    request.type_filling = ORDER_FILLING_IOC;
    return async ? OrderSendAsync(request, result) : OrderSend(request, result);
  }`;

const deals = ({ history }) => history.filter(({ type }) => type === "deal").length;

describe("events", () => {
  test("ticks that come while OnTick runs are dropped, not queued", () => {
    const source = "void OnTick() { Print(GetTickCount64()); Sleep(1200); }";
    const times = run(source, { forMs: 5000 }).printed.map(Number);
    // Ticks come every 500 ms, so the first after 1200 ms is at 1500.
    expect(times.slice(1).map((time, index) => time - times[index])).toEqual([1500, 1500]);
  });

  test("of the ticks that come while another handler runs, one waits", () => {
    const source = `int OnInit() { EventSetTimer(1); return 0; } void OnTick() { Print("tick"); }
      void OnTimer() { EventKillTimer(); Print("timer"); Sleep(2100); Print("woke"); }`;
    expect(run(source, { forMs: 3400 }).printed.slice(-3)).toEqual(["timer", "woke", "tick"]);
  });

  test("trade events wait until the handler returns, and OnTrade follows the transactions", () => {
    const { printed } = run(`${BUY} bool sent;
      void OnTick() { if (!sent) { sent = Buy(); Sleep(1000); Print("returned"); } }
      void OnTrade() { Print("OnTrade"); }
      void OnTradeTransaction(const MqlTradeTransaction &t, const MqlTradeRequest &q, const MqlTradeResult &r) { Print(EnumToString(t.type)); }`);
    expect(printed[0]).toBe("returned");
    expect(printed).toEqual(expect.arrayContaining(["TRADE_TRANSACTION_DEAL_ADD", "TRADE_TRANSACTION_REQUEST"]));
    expect(printed.indexOf("OnTrade")).toBeGreaterThan(printed.indexOf("TRADE_TRANSACTION_DEAL_ADD"));
  });

  test("ExpertRemove lets the handler finish, and then OnDeinit runs", () => {
    const source = 'void OnTick() { ExpertRemove(); Print("on"); } void OnDeinit(const int reason) { Print(reason); }';
    expect(run(source)).toMatchObject({ printed: ["on", "0"], outcome: { kind: "removed" } });
  });

  test("ChartSetSymbolPeriod initialises the program again on that chart", () => {
    const source =
      'void OnInit() { Print(_Symbol, _Digits, EnumToString(_Period)); ChartSetSymbolPeriod(0, "USDJPY", PERIOD_H1); }';
    expect(run(source).printed).toEqual(["EURUSD5PERIOD_M1", "USDJPY3PERIOD_H1"]);
  });

  test("no tick comes while the link is down, and the last quote's time stands still", () => {
    const source = `int OnInit() { EventSetTimer(8); return 0; } int ticks; void OnTick() { ticks++; }
      void OnTimer() { Print(ticks, " ", TerminalInfoInteger(TERMINAL_CONNECTED), " ", (long)(TimeTradeServer() - TimeCurrent())); }`;
    const faults = [fault("disconnect", {}, { atMs: 2100, forMs: 10_000 })];
    expect(run(source, { faults, forMs: 9000 }).printed).toEqual(["4 0 6"]);
  });

  test("a loop that only watches the clock lets time pass", () => {
    expect(
      prints(
        "uint start = GetTickCount(); while (GetTickCount() - start < 3000) {} Print(GetTickCount() - start < 3600);",
      ),
    ).toEqual(["true"]);
  });
});

describe("sending", () => {
  test("a timeout gives false and no ticket, though the order filled", () => {
    const played = run(
      `${BUY} void OnStart() { Print(Buy()); Print(result.retcode, " ", result.order, " ", GetLastError()); }`,
      {
        faults: [fault("timeout", { executes: true })],
      },
    );
    expect([played.printed, deals(played)]).toEqual([["false", "10012 0 4756"], 1]);
  });

  test("OrderSendAsync gives 10008 at once, and the real result comes in a transaction with its id", () => {
    const { printed } = run(`${BUY} bool sent;
      void OnTick() { if (!sent) { sent = Buy(true); Print(result.retcode, " ", PositionsTotal()); } }
      void OnTradeTransaction(const MqlTradeTransaction &t, const MqlTradeRequest &q, const MqlTradeResult &r) {
        if (t.type == TRADE_TRANSACTION_REQUEST) Print(r.retcode, " ", r.request_id == result.request_id, " ", q.magic); }`);
    expect(printed).toEqual(["10008 0", "10009 true 7"]);
  });

  test("a request is recorded with the lines that sent it", () => {
    const { history } = run(
      "#include <Trade/Trade.mqh>\nCTrade trade;\nvoid Enter() {\n if (true &&\n trade.Buy(0.1)) {} }\nvoid OnStart() { Enter(); }",
    );
    expect(history.find(({ type }) => type === "request").calledFrom).toEqual(["test.mq5:5", "test.mq5:6"]);
  });

  test("a magic number keeps all its 64 bits", () => {
    const statements =
      "Buy(false, 0x7123456789ABCDEF); PositionSelect(_Symbol); Print(PositionGetInteger(POSITION_MAGIC) == 0x7123456789ABCDEF);";
    expect(prints(statements, BUY)).toEqual(["true"]);
  });
});

describe("selecting", () => {
  test("a selected position is a copy, and by symbol it is the one with the lowest ticket", () => {
    const statements = `Buy(); ulong first = result.order; Buy(); PositionSelect(_Symbol); Print(PositionGetInteger(POSITION_TICKET) == first);
      double price = PositionGetDouble(POSITION_PRICE_CURRENT); Sleep(30000); Print(PositionGetDouble(POSITION_PRICE_CURRENT) == price);
      Print(PositionSelectByTicket(1)); Print(GetLastError(), " ", PositionGetDouble(POSITION_VOLUME));`;
    expect(prints(statements, BUY)).toEqual(["true", "true", "false", "4753 0.0"]);
  });

  test("HistorySelect freezes a list that takes in its last second, and HistoryDealSelect cuts it to one", () => {
    const statements = `Buy(); Buy(); HistorySelect(0, TimeCurrent()); Buy(); Print(HistoryDealsTotal(), HistoryOrdersTotal());
      HistoryDealSelect(HistoryDealGetTicket(1)); Print(HistoryDealsTotal());`;
    expect(prints(statements, BUY)).toEqual(["22", "1"]);
  });
});

describe("what survives", () => {
  const SOURCE = `${BUY} int starts; class Noisy { public: ~Noisy() { Print("destroyed"); } } noisy;
    int OnInit() {
      int file = FileOpen("a", FILE_READ | FILE_TXT);
      Print("start ", ++starts, " flushed ", GlobalVariableCheck("flushed"), " unflushed ", GlobalVariableCheck("unflushed"),
            " object ", ObjectFind(0, "line") == 0, " file ", FileReadString(file));
      return 0;
    }
    void OnDeinit(const int reason) { Print("OnDeinit ", reason); }
    void OnTick() {
      if (GlobalVariableCheck("flushed")) return;
      GlobalVariableSet("flushed", 1); GlobalVariablesFlush(); GlobalVariableSet("unflushed", 1);
      ObjectCreate(0, "line", OBJ_HLINE, 0, 0, 1);
      int file = FileOpen("a", FILE_WRITE | FILE_TXT); FileWriteString(file, "a"); FileFlush(file); FileWriteString(file, "b");
      Buy();
    }`;
  const after = (kind) => run(SOURCE, { faults: [fault(kind)] }).printed.slice(1);

  test("a crash runs no OnDeinit or destructor, and keeps only what was flushed", () => {
    expect(after("crash")).toEqual(["start 1 flushed true unflushed false object false file a"]);
  });

  test("a restart unloads the program in good order, and loads it anew", () => {
    expect(after("terminal-restart")).toEqual([
      "OnDeinit 9",
      "destroyed",
      "start 1 flushed true unflushed true object true file ab",
    ]);
  });

  test("re-initialising keeps the globals", () => {
    expect(after("reinitialize")).toEqual(["OnDeinit 3", "start 2 flushed true unflushed true object true file a"]);
  });

  test("a critical error while the terminal closes does not keep the program from being loaded again", () => {
    const source = SOURCE.replace('Print("OnDeinit ", reason);', "Print(1 / (reason - 9));");
    expect(run(source, { faults: [fault("terminal-restart")] }).printed.slice(1)).toEqual([
      "zero divide, at test.mq5:14",
      expect.stringMatching(/^start 1 flushed true/),
    ]);
  });

  test("a retry loop does not outlive the terminal that it ran in", () => {
    const source = `${BUY} void OnTick() { if (GlobalVariableCheck("tried")) return; GlobalVariableSet("tried", 1); while (!Buy()) Sleep(1000); }`;
    expect(deals(run(source, { faults: [fault("terminal-restart")] }))).toBe(1);
  });
});

test("chart objects are listed by name, as they come and go", () => {
  const { printed } = run(`
    void Add(string name, ENUM_OBJECT type = OBJ_HLINE) { ObjectCreate(0, name, type, 0, 0, 1); }
    void List() { string names = ""; for (int i = 0; i < ObjectsTotal(0); i++) names += ObjectName(0, i) + ";"; Print(names); }
    void OnStart() {
      Add("c"); Add("b2"); Add("b3", OBJ_VLINE); List();
      Add("b1"); Add("a"); Add("a"); ObjectDelete(0, "c"); List();
      Print(ObjectsDeleteAll(0, "b", -1, OBJ_HLINE)); Add("ab"); List();
    }`);
  expect(printed).toEqual(["b2;b3;c;", "a;b1;b2;b3;", "2", "a;ab;b3;"]);
});
