import { expect, it } from "vitest";
import { RETCODE } from "../../../engine/ports/index.ts";
import { dedent, describeWithNumpy, describeWithPython, runBot, STILL } from "./testing/python.ts";

/** Runs Python's own assertions, once past the driver's trial start, and makes sure that they were all reached. */
async function holds(source: string, scenario = {}) {
  const run = await runBot(`time.sleep(3)\nmt5.initialize()\n${dedent(source)}\nprint("held")`, {
    ...STILL,
    ...scenario,
  });
  expect(run.failures).toEqual([]);
  expect(run.printed).toEqual(["held"]);
  return run;
}

describeWithPython("the MetaTrader5 package", () => {
  it("ignores a filter that it does not have", () =>
    holds(`
      buy(magic=7)
      assert [held.magic for held in mt5.positions_get(symbol="EURUSD", magic=8)] == [7]
      assert mt5.orders_get(magic=8) == () and len(mt5.history_deals_get(0, 2**32, symbol="GBPUSD")) >= 1`));

  it("has the real one's functions, records and constants", () =>
    holds(`
      for name in """initialize login shutdown version last_error account_info terminal_info symbol_info symbol_info_tick
          symbols_get symbol_select symbols_total orders_total positions_total history_orders_total history_deals_total
          market_book_add market_book_release market_book_get copy_rates_from copy_rates_from_pos copy_rates_range
          copy_ticks_from copy_ticks_range orders_get positions_get history_orders_get history_deals_get
          order_calc_margin order_calc_profit order_check order_send Buy Sell Close""".split():
          assert callable(getattr(mt5, name))
      sizes = dict(AccountInfo=28, TerminalInfo=22, SymbolInfo=96, Tick=8, TradeRequest=17, OrderSendResult=11,
          OrderCheckResult=9, TradeOrder=24, TradePosition=19, TradeDeal=18, BookInfo=4)
      assert {name: len(getattr(mt5, name)._fields) for name in sizes} == sizes
      assert mt5.Tick._fields == ("time", "bid", "ask", "last", "volume", "time_msc", "flags", "volume_real")
      assert (mt5.TIMEFRAME_H4, mt5.TIMEFRAME_D1, mt5.ORDER_FILLING_RETURN, mt5.DEAL_REASON_SO) == (16388, 16408, 2, 6)
      assert not hasattr(mt5, "TRADE_RETCODE_HEDGE_PROHIBITED")
      assert not hasattr(mt5, "SYMBOL_FILLING_FOK") and mt5.__version__ and mt5.__author__
      for name, code in ${JSON.stringify({ ...RETCODE, HEDGE_PROHIBITED: undefined })}.items():
          assert getattr(mt5, "TRADE_RETCODE_" + name) == code
      import sys
      assert "numpy" not in sys.modules`));

  it("has functions that do not bind self when they are kept on a class", () =>
    holds(`
      class Terminal:
          tick, error, close = mt5.symbol_info_tick, mt5.last_error, mt5.Close
      assert Terminal().tick("EURUSD").bid == 1.1 and Terminal().error()[0] == 1 and Terminal().close("EURUSD") is False`));

  it("reads in no time at all", () =>
    holds(`
      began = time.time()
      for name in ("EURUSD", "EURGBP", "GOLD", "US30") * 10:
          assert mt5.symbol_info(name) and mt5.symbol_info_tick(name) and mt5.positions_get(symbol=name) == ()
      assert time.time() == began`));

  it("needs initialize, and shows back the login it was given", () =>
    holds(
      `
      assert mt5.shutdown() is None
      assert mt5.positions_get() is None and mt5.last_error() == (-10004, "No IPC connection")
      assert buy() is None and mt5.login(7) is False and mt5.version() is None
      assert mt5.initialize(path="C:/terminal64.exe", login="7") is False
      assert mt5.last_error() == (-2, 'Invalid "login" argument')
      assert mt5.initialize("C:/terminal64.exe", login=7, password="x", server="Broker-Live") is True
      assert mt5.last_error() == (1, "Success") and mt5.login(8, "x", "Other") is True
      account = mt5.account_info()
      assert (account.login, account.server, account.margin_mode, account.balance) == (8, "Other", 2, 5000.0)
      assert mt5.terminal_info().connected and mt5.version()[0] == 500`,
      { venue: { balance: 5000 } },
    ));

  it("describes symbols", () =>
    holds(
      `
      info = mt5.symbol_info("EURUSD")
      assert (info.digits, info.point, info.spread, info.bid, info.ask, info.filling_mode) == (5, 1e-5, 10, 1.1, 1.1001, 3)
      assert round(info.trade_tick_value, 6) == 1 and info._asdict()["name"] == info[93] == "EURUSD"
      assert mt5.symbol_info("eurusd.m") is None and mt5.last_error()[0] == -4 and not mt5.symbol_select("NOPE")
      assert mt5.symbol_select("EURUSD", False) and not mt5.symbol_info("EURUSD").visible
      assert [s.name for s in mt5.symbols_get("USDC*, !*CNH*,!CAD")] == ["USDCHF"]
      assert mt5.symbols_total() == len(mt5.symbols_get())
      assert abs(mt5.symbol_info_tick("EURUSD").time - time.time() - 7200) < 60
      assert mt5.market_book_get("EURUSD") is None and mt5.market_book_add("EURUSD")
      assert [tuple(level) for level in mt5.market_book_get("EURUSD")] == [
          (1, 1.10011, 5, 5.0), (1, 1.1001, 2, 2.0), (2, 1.1, 2, 2.0), (2, 1.09999, 5, 5.0)]
      assert mt5.market_book_release("EURUSD")`,
      { market: { EURUSD: { volatility: 0, liquidity: [2, 5] } } },
    ));

  it("notes a bad field in the timeline, once", async () => {
    const run = await holds("buy(1), buy(1)");
    expect(run.of("note").map(({ note }) => note.message)).toEqual([
      `order_send gave None, with last_error() (-2, 'Invalid "volume" argument')`,
    ]);
  });

  it("refuses a bad field and sends nothing", async () => {
    const run = await holds(`
      from datetime import datetime
      from decimal import Decimal
      for field, value in [("sl", 1), ("sl", None), ("tp", Decimal("1.2")), ("volume", 1), ("comment", "x" * 30),
                           ("magic", 1.5), ("symbol", None), ("position", "1"), ("expiration", datetime.now())]:
          assert buy(**{field: value}) is None
          assert mt5.last_error() == (-2, f'Invalid "{field}" argument')
      assert mt5.order_send("buy") is None and mt5.last_error()[0] == -2
      assert mt5.order_send({}, volume=1.0) is None and mt5.last_error() == (-2, "Unnamed arguments not allowed")
      assert mt5.history_deals_get() is None
      assert [buy(**bad).retcode for bad in (dict(action=99), dict(type=2), dict(type_filling=9), dict(sl=float("nan")))] == [
          10013, 10013, 10030, 10016]`);
    expect(run.of("request")).toEqual([]);
  });

  it("opens, modifies and closes a position, and shows it in history", () =>
    holds(`
      result = buy(0.5, magic=7, comment="x" * 29, sl=1.09)
      assert (result.retcode, result.comment, result.volume, result.price) == (10009, "Request executed", 0.5, 1.1001)
      assert result.request.magic == 7 and result.deal > 0
      (held,) = mt5.positions_get(symbol="EURUSD")
      assert (held.ticket, held.type, held.volume, held.sl, held.tp, held.magic, held.profit) == (result.order, 0, 0.5, 1.09, 0.0, 7, -5.0)
      assert mt5.positions_get(symbol="GBPUSD") == mt5.positions_get(ticket=1) == mt5.positions_get(group="!EUR*") == ()
      assert mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "position": held.ticket, "tp": 1.2}).retcode == 10009
      assert mt5.positions_get(ticket=held.ticket)[0][11:13] == (0.0, 1.2)
      assert buy(0.2, position=held.ticket).retcode == 10013
      assert buy(0.2, position=held.ticket, type=mt5.ORDER_TYPE_SELL).retcode == 10009
      assert mt5.Close("EURUSD") is True and mt5.positions_total() == 0
      deals = mt5.history_deals_get(position=held.ticket)
      assert [(d.type, d.entry, d.volume, d.profit) for d in deals] == [(0, 0, 0.5, 0.0), (1, 1, 0.2, -2.0), (1, 1, 0.3, -3.0)]
      assert mt5.history_deals_get(ticket=result.order) == deals[:1]
      assert mt5.history_orders_get(ticket=result.order)[0].state == mt5.ORDER_STATE_FILLED
      from datetime import datetime, timedelta
      now, day = datetime.now(), timedelta(days=1)
      assert mt5.history_deals_total(now - day, now) == 0, "the broker's clock is two hours ahead"
      assert mt5.history_orders_total(now - day, now + day) == 3
      assert len(mt5.history_deals_get(now - day, now + day, position=1)) == 3, "dates win over a position"
      assert deals[0] in mt5.history_deals_get(deals[0].time, deals[0].time, group="*USD")`));

  it("places, moves and removes a pending order, and closes by an opposite position", () =>
    holds(`
      ticket = buy(action=mt5.TRADE_ACTION_PENDING, type=mt5.ORDER_TYPE_BUY_LIMIT, price=1.09).order
      assert mt5.order_send({"action": mt5.TRADE_ACTION_MODIFY, "order": ticket, "price": 1.08}).retcode == 10009
      (order,) = mt5.orders_get()
      assert (order.type, order.state, order.price_open, order.volume_current) == (2, mt5.ORDER_STATE_PLACED, 1.08, 1.0)
      assert mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": ticket}).retcode == 10009
      assert mt5.orders_total() == 0
      refused = mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": ticket})
      assert refused.retcode != 10009 and refused.deal == refused.order == 0
      long, short = mt5.Buy("EURUSD", 1.0).order, mt5.Sell("EURUSD", 1.0).order
      assert mt5.order_send({"action": mt5.TRADE_ACTION_CLOSE_BY, "position": long, "position_by": short}).retcode == 10009
      assert mt5.positions_get() == ()`));

  it("sets a netting position's stops by its symbol alone", () =>
    holds(
      `
      buy()
      assert mt5.order_send({"action": mt5.TRADE_ACTION_SLTP, "symbol": "EURUSD", "sl": 1.05}).retcode == 10009
      assert mt5.positions_get()[0].sl == 1.05`,
      { venue: { account: "netting" } },
    ));

  it("checks and prices an order without sending it", async () => {
    const run = await holds(
      `
      assert mt5.order_calc_margin(mt5.ORDER_TYPE_BUY, "EURUSD", 1, 1.1) == 1100.0
      assert mt5.order_calc_profit(mt5.ORDER_TYPE_SELL, "EURUSD", 0.1, 1.1, 1.099) == 10.0
      request = {"action": mt5.TRADE_ACTION_DEAL, "symbol": "EURUSD", "volume": 1.0}
      check = mt5.order_check(request)
      assert (check.retcode, check.comment, check.balance, round(check.margin)) == (0, "Done", 5000.0, 1100)
      assert [mt5.order_check({**request, "volume": lots}).retcode for lots in (0.015, 50.0)] == [10014, 10019]`,
      { venue: { balance: 5000 } },
    );
    expect(run.of("request")).toEqual([]);
  });

  it("gives a list of more than one page whole", () =>
    holds(`for _ in range(1005): buy(0.01)\nassert len({p.ticket for p in mt5.positions_get()}) == 1005`, {
      duration: "2m",
    }));
});

describeWithNumpy("bars and ticks", () => {
  it("are arrays with the real dtypes, and a past that leads up to the quote", () =>
    holds(
      `
      import numpy as np
      rates = mt5.copy_rates_from_pos("EURUSD", mt5.TIMEFRAME_M5, 0, 300)
      assert rates.dtype.descr == [("time", "<i8"), ("open", "<f8"), ("high", "<f8"), ("low", "<f8"), ("close", "<f8"),
          ("tick_volume", "<u8"), ("spread", "<i4"), ("real_volume", "<u8")]
      assert len(rates) == 300 and set(np.diff(rates["time"])) == {300} and rates.flags.writeable
      assert (rates["low"] <= rates["close"]).all() and (rates["close"] <= rates["high"]).all() and rates["close"].std() > 0
      tick = mt5.symbol_info_tick("EURUSD")
      assert abs(rates["close"][-1] - tick.bid) < 1e-4 and rates["time"][-1] == tick.time // 300 * 300
      assert rates["spread"][0] == 10 and rates["tick_volume"][0] > 0
      closed = rates[-11:-1]
      assert (mt5.copy_rates_from_pos("EURUSD", mt5.TIMEFRAME_M5, 1, 10) == closed).all()
      assert (mt5.copy_rates_from("EURUSD", mt5.TIMEFRAME_M5, closed["time"][-1] + 10, 10) == closed).all()
      assert (mt5.copy_rates_range("EURUSD", mt5.TIMEFRAME_M5, closed["time"][0], closed["time"][-1]) == closed).all()
      for timeframe in (mt5.TIMEFRAME_H1, mt5.TIMEFRAME_D1, mt5.TIMEFRAME_W1, mt5.TIMEFRAME_MN1):
          assert len(mt5.copy_rates_from_pos("EURUSD", timeframe, 0, 12)) == 12
      assert mt5.copy_rates_from_pos("EURUSD", 7, 0, 1) is None and mt5.copy_rates_from_pos("NOPE", 1, 0, 1) is None
      start = int(closed["time"][0])
      ticks = mt5.copy_ticks_range("EURUSD", start, start + 299, mt5.COPY_TICKS_ALL)
      assert ticks.dtype.names == mt5.Tick._fields and ticks.dtype.itemsize == 60
      assert closed["low"][0] <= ticks["bid"].min() <= ticks["bid"].max() <= closed["high"][0]
      assert (ticks["time_msc"] // 1000 == ticks["time"]).all() and (ticks["flags"] == 6).all() and (ticks["ask"] > ticks["bid"]).all()
      assert (mt5.copy_ticks_from("EURUSD", start, 3, mt5.COPY_TICKS_INFO) == ticks[:3]).all()
      assert len(mt5.copy_ticks_from("EURUSD", start, 3, mt5.COPY_TICKS_TRADE)) == 0`,
      { market: {} },
    ));
});
