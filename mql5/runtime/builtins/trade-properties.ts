/** The properties of positions, orders and deals. */
import type { DealRecord, OrderRecord, PositionRecord } from "../../../simulator/terminal/records.ts";
import { magicForProgram } from "./magic-numbers.ts";
import { always, Properties } from "./properties.ts";

/** Getters for the properties that are named after a record's fields, as `POSITION_PRICE_OPEN` is after `price_open`. */
function fields<Row>(prefix: string, keys: readonly (keyof Row & string)[]) {
  return Object.fromEntries(keys.map((key) => [prefix + key.toUpperCase(), (row: Row) => row[key] as number | string]));
}

export const POSITION_PROPERTIES = [
  new Properties<PositionRecord>("ENUM_POSITION_PROPERTY_INTEGER", "Integer", {
    ...fields<PositionRecord>("POSITION_", [
      "ticket",
      "time",
      "time_msc",
      "time_update",
      "time_update_msc",
      "type",
      "identifier",
      "reason",
    ]),
    POSITION_MAGIC: magicForProgram,
  }),
  new Properties<PositionRecord>("ENUM_POSITION_PROPERTY_DOUBLE", "Double", {
    ...fields<PositionRecord>("POSITION_", ["volume", "price_open", "sl", "tp", "price_current", "profit"]),
    ...always(0, "POSITION_", "SWAP COMMISSION"),
  }),
  new Properties<PositionRecord>("ENUM_POSITION_PROPERTY_STRING", "String", {
    ...fields<PositionRecord>("POSITION_", ["symbol", "comment"]),
    POSITION_EXTERNAL_ID: () => "",
  }),
];

export const ORDER_PROPERTIES = [
  new Properties<OrderRecord>("ENUM_ORDER_PROPERTY_INTEGER", "Integer", {
    ...fields<OrderRecord>("ORDER_", [
      "ticket",
      "type",
      "state",
      "type_filling",
      "type_time",
      "reason",
      "position_id",
      "position_by_id",
    ]),
    ...fields<OrderRecord>("ORDER_", ["time_setup", "time_setup_msc", "time_done", "time_done_msc", "time_expiration"]),
    ORDER_MAGIC: magicForProgram,
  }),
  new Properties<OrderRecord>(
    "ENUM_ORDER_PROPERTY_DOUBLE",
    "Double",
    fields<OrderRecord>("ORDER_", [
      "volume_initial",
      "volume_current",
      "price_open",
      "sl",
      "tp",
      "price_current",
      "price_stoplimit",
    ]),
  ),
  new Properties<OrderRecord>("ENUM_ORDER_PROPERTY_STRING", "String", {
    ...fields<OrderRecord>("ORDER_", ["symbol", "comment"]),
    ORDER_EXTERNAL_ID: () => "",
  }),
];

export const DEAL_PROPERTIES = [
  new Properties<DealRecord>("ENUM_DEAL_PROPERTY_INTEGER", "Integer", {
    ...fields<DealRecord>("DEAL_", ["ticket", "order", "time", "time_msc", "type", "entry", "reason", "position_id"]),
    DEAL_MAGIC: magicForProgram,
  }),
  new Properties<DealRecord>("ENUM_DEAL_PROPERTY_DOUBLE", "Double", {
    ...fields<DealRecord>("DEAL_", ["volume", "price", "profit"]),
    ...always(0, "DEAL_", "COMMISSION SWAP FEE"),
    DEAL_SL: (deal, ea) => ea.view.list("history-orders", { order: deal.order })[0]?.sl ?? 0,
    DEAL_TP: (deal, ea) => ea.view.list("history-orders", { order: deal.order })[0]?.tp ?? 0,
  }),
  new Properties<DealRecord>("ENUM_DEAL_PROPERTY_STRING", "String", {
    ...fields<DealRecord>("DEAL_", ["symbol", "comment"]),
    DEAL_EXTERNAL_ID: () => "",
  }),
];
