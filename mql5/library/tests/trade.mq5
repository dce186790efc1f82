// Runs on a hedging and on a netting account.
#include <Trade/AccountInfo.mqh>
#include <Trade/SymbolInfo.mqh>
#include <Trade/Trade.mqh>
#include "Expect.mqh"

// Counts sends, and can fail them as a timeout does.
class CWatchedTrade : public CTrade {
public:
  int sends;
  bool times_out;

  CWatchedTrade() : sends(0), times_out(false) { LogLevel(LOG_LEVEL_NO); }

  virtual bool OrderSend(const MqlTradeRequest &request, MqlTradeResult &result) {
    sends++;
    if (times_out) {
      result.retcode = TRADE_RETCODE_TIMEOUT;
      return false;
    }
    bool accepted = CTrade::OrderSend(request, result);
    Sleep(1000);
    return accepted;
  }
};

void OpeningSendsAtMostOnce() {
  CWatchedTrade trade;
  EXPECT(!trade.Buy(0) && trade.ResultRetcode() == TRADE_RETCODE_INVALID_VOLUME && trade.sends == 0);
  trade.times_out = true;
  trade.SetTypeFilling(ORDER_FILLING_RETURN);
  EXPECT(!trade.Sell(0.1) && trade.ResultRetcode() == TRADE_RETCODE_TIMEOUT && trade.sends == 1);
  EXPECT(trade.RequestSymbol() == _Symbol && trade.RequestPrice() == SymbolInfoDouble(_Symbol, SYMBOL_BID));
  EXPECT(trade.RequestDeviation() == 10 && trade.RequestTypeFilling() == ORDER_FILLING_FOK);
}

void MissingPositionLeavesTheLastResult() {
  CWatchedTrade trade;
  trade.Buy(0.1);
  ulong ticket = trade.ResultOrder();
  EXPECT(trade.PositionClose(ticket, -1) && trade.RequestDeviation() == 10 && PositionsTotal() == 0);
  EXPECT(!trade.PositionClose(ticket) && !trade.PositionModify(_Symbol, 0, 0));
  EXPECT(trade.ResultRetcode() == TRADE_RETCODE_DONE);
  EXPECT(!trade.PositionClose(_Symbol) && trade.ResultRetcode() == TRADE_RETCODE_REJECT && trade.sends == 2);
}

void HedgingClosesOnePositionOfItsOwnMagic() {
  CWatchedTrade mine, other;
  mine.SetExpertMagicNumber(7);
  other.Buy(0.1);
  mine.Buy(0.2);
  mine.Buy(0.3);
  CPositionInfo position;
  EXPECT(mine.PositionClose(_Symbol) && PositionsTotal() == 2);
  EXPECT(position.SelectByMagic(_Symbol, 7) && position.Volume() == 0.3 && position.TypeDescription() == "buy");
  EXPECT(mine.PositionClosePartial(_Symbol, 5) && mine.RequestVolume() == 0.3);
  EXPECT(!mine.PositionClose(_Symbol) && PositionsTotal() == 1);
  other.times_out = true;
  EXPECT(!other.PositionClose(_Symbol) && other.sends == 2);
}

void NettingCloseGivesTrueWhenItFails() {
  CWatchedTrade trade;
  trade.Buy(0.2);
  EXPECT(!trade.PositionClosePartial(_Symbol, 0.1) && trade.sends == 1);
  trade.times_out = true;
  EXPECT(trade.PositionClose(_Symbol) && trade.ResultRetcode() == TRADE_RETCODE_TIMEOUT && trade.sends == 2);
}

void NettingClosesALargePositionInPieces() {
  CWatchedTrade trade;
  trade.Buy(SymbolInfoDouble(_Symbol, SYMBOL_VOLUME_MAX));
  trade.Buy(0.1);
  trade.times_out = true;
  EXPECT(!trade.PositionClose(_Symbol) && trade.sends == 2 + 10);
  trade.times_out = false;
  EXPECT(trade.PositionClose(_Symbol) && trade.sends == 2 + 10 + 2 && PositionsTotal() == 0);
}

void PendingOrderIsReadLiveAndFromHistory() {
  CSymbolInfo symbol;
  EXPECT(symbol.Name(_Symbol) && symbol.Digits() == _Digits && symbol.Bid() == 0);
  symbol.RefreshRates();
  double price = symbol.NormalizePrice(symbol.Bid() * 0.95);
  CWatchedTrade trade;
  EXPECT(trade.BuyLimit(0.1, price));
  COrderInfo order;
  EXPECT(order.SelectByIndex(0) && order.PriceOpen() == price && order.TypeDescription() == "buy limit");
  ulong ticket = order.Ticket();
  EXPECT(trade.OrderModify(ticket, price, 0, symbol.Bid(), ORDER_TIME_GTC, 0));
  EXPECT(order.Select() && order.TakeProfit() == symbol.Bid());
  EXPECT(trade.OrderDelete(ticket) && !order.Select() && order.Ticket() == ULONG_MAX);
  HistorySelect(0, TimeCurrent() + 60);
  CHistoryOrderInfo past;
  past.Ticket(ticket);
  EXPECT(past.State() == ORDER_STATE_CANCELED);
  CDealInfo deal;
  EXPECT(deal.SelectByIndex(HistoryDealsTotal() - 1) && deal.Entry() == DEAL_ENTRY_OUT && deal.Volume() == 0.1);
}

void OnStart() {
  OpeningSendsAtMostOnce();
  MissingPositionLeavesTheLastResult();
  PendingOrderIsReadLiveAndFromHistory();
  CAccountInfo account;
  if (account.MarginMode() == ACCOUNT_MARGIN_MODE_RETAIL_HEDGING) {
    HedgingClosesOnePositionOfItsOwnMagic();
  } else {
    NettingClosesALargePositionInPieces();
    NettingCloseGivesTrueWhenItFails();
  }
  Print("finished");
}
