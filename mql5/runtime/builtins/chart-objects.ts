import { DRAWING_ENUMS } from "../constants/drawing-enums.ts";
import type { Machine, Workspace } from "../machine.ts";
import type { ChartObject, PropertyValue } from "../state/storage.ts";
import type { Long } from "../values/long.ts";
import type { Box } from "../values/shape.ts";
import { Unsupported } from "../values/stops.ts";
import { type BuiltIn, builtIn, type Section, unsupported } from "./define.ts";
import { deliver } from "./properties.ts";

const OBJECT = "long chart, string name";
const CHARACTER_PIXELS = { width: 7, height: 14 };

function drawingConstant(name: string): number {
  return Object.values(DRAWING_ENUMS)
    .find((members) => members.has(name))
    ?.get(name) as number;
}

const [TIME, PRICE, TYPE, NAME] = ["TIME", "PRICE", "TYPE", "NAME"].map((name) => drawingConstant(`OBJPROP_${name}`));
const [TREND, HORIZONTAL] = ["OBJ_TREND", "OBJ_HLINE"].map(drawingConstant);

function objects(ea: Machine): Map<string, ChartObject> {
  return ea.surroundings.storage.objects.live;
}

/** Kept up to date once it has been asked for, since a loop over the objects asks again for each index. */
const SORTED_NAMES = new WeakMap<Workspace, string[]>();

/** MetaTrader lists objects in the order of their names. */
function sortedNames(ea: Machine): string[] {
  const names = SORTED_NAMES.get(ea.workspace) ?? [...objects(ea).keys()].sort();
  SORTED_NAMES.set(ea.workspace, names);
  return names;
}

function rankOf(ea: Machine, name: string): number {
  const names = sortedNames(ea);
  let [low, high] = [0, names.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((names[middle] as string) < name) low = middle + 1;
    else high = middle;
  }
  return low;
}

function remove(ea: Machine, name: string): boolean {
  if (objects(ea).has(name)) SORTED_NAMES.get(ea.workspace)?.splice(rankOf(ea, name), 1);
  return objects(ea).delete(name);
}

function find(ea: Machine, name: string): ChartObject | undefined {
  return objects(ea).get(name) ?? ea.fail("OBJECT_NOT_FOUND", undefined);
}

/** A property's key. Some properties have several values, such as one for each anchor point. */
function slot(property: number | undefined, modifier: number): number {
  return (property ?? 0) + 1000 * modifier;
}

/** Drawing is queued in MetaTrader, so setting a property succeeds even where there is no such object. */
function set(ea: Machine, name: string, property: number | undefined, modifier: number, value: PropertyValue): true {
  find(ea, name)?.properties.set(slot(property, modifier), value);
  return true;
}

function move(ea: Machine, _chart: Long, name: string, point: number, time: number, price: number): true {
  set(ea, name, TIME, point, time);
  return set(ea, name, PRICE, point, price);
}

function create(ea: Machine, chart: Long, name: string, type: number, window: number, ...anchors: number[]): true {
  if (!objects(ea).has(name)) {
    const properties = new Map<number, PropertyValue>().set(slot(TYPE, 0), type).set(slot(NAME, 0), name);
    SORTED_NAMES.get(ea.workspace)?.splice(rankOf(ea, name), 0, name);
    objects(ea).set(name, { type, window, properties });
  }
  for (let point = 0; 2 * point < anchors.length; point++) {
    move(ea, chart, name, point, Math.trunc(anchors[2 * point] ?? 0), anchors[2 * point + 1] ?? 0);
  }
  return true;
}

/** -1 stands for any window or type. */
function isAmong(object: ChartObject | undefined, window: number, type: number): boolean {
  return (window < 0 || object?.window === window) && (type < 0 || object?.type === type);
}

function namesOf(ea: Machine, window: number, type: number): readonly string[] {
  if (window < 0 && type < 0) return sortedNames(ea);
  ea.thread.charge(5 * objects(ea).size);
  return sortedNames(ea).filter((name) => isAmong(objects(ea).get(name), window, type));
}

function deleteAll(ea: Machine, _chart: Long, prefix: string, window: number, type: number): number {
  const all = objects(ea);
  const { size } = all;
  ea.thread.charge(size);
  for (const [name, object] of all) if (name.startsWith(prefix) && isAmong(object, window, type)) all.delete(name);
  if (all.size < size) SORTED_NAMES.delete(ea.workspace);
  return size - all.size;
}

function accessors(kind: string, type: string, zero: PropertyValue): BuiltIn[] {
  const head = `${OBJECT}, ENUM_OBJECT_PROPERTY_${kind.toUpperCase()} property`;
  const read = (ea: Machine, name: string, property: number, modifier: number) => {
    const object = find(ea, name);
    return object && (object.properties.get(slot(property, modifier)) ?? zero);
  };
  return [
    builtIn(
      `bool ObjectSet${kind}(${head}, ${type} value)`,
      (ea, _chart: Long, name: string, property: number, value: PropertyValue) => {
        return set(ea, name, property, 0, value);
      },
    ),
    builtIn(
      `bool ObjectSet${kind}(${head}, int modifier, ${type} value)`,
      (ea, _chart: Long, name: string, property: number, modifier: number, value: PropertyValue) => {
        return set(ea, name, property, modifier, value);
      },
    ),
    builtIn(
      `${type} ObjectGet${kind}(${head}, int modifier = 0)`,
      (ea, _chart: Long, name: string, property: number, modifier: number) => {
        return read(ea, name, property, modifier) ?? zero;
      },
    ),
    builtIn(
      `bool ObjectGet${kind}(${head}, int modifier, ${type} &value)`,
      (ea, _chart: Long, name: string, property: number, modifier: number, into: Box<PropertyValue>) => {
        return deliver(read(ea, name, property, modifier), into);
      },
    ),
  ];
}

/** A trend line is straight across bars, so a weekend does not bend it. */
function valueByTime(ea: Machine, _chart: Long, name: string, time: number): number {
  const object = find(ea, name);
  const bars = ea.view.series(ea.chart.symbol, ea.chart.timeframe);
  if (!object || !bars) return 0;
  const read = (property: number | undefined, point: number) =>
    Number(object.properties.get(slot(property, point)) ?? 0);
  if (object.type === HORIZONTAL) return read(PRICE, 0);
  if (object.type !== TREND) throw new Unsupported("ObjectGetValueByTime on anything but a trend line");
  bars.reachTime(Math.min(read(TIME, 0), read(TIME, 1), time));
  const barSeconds = typeof bars.period === "number" ? 60 * bars.period : Number.POSITIVE_INFINITY;
  const placeOf = (at: number) =>
    bars.indexAt(at) + Math.max(0, Math.floor((at - (bars.time.at(-1) ?? 0)) / barSeconds));
  const [first, second] = [placeOf(read(TIME, 0)), placeOf(read(TIME, 1))];
  const slope = first === second ? 0 : (read(PRICE, 1) - read(PRICE, 0)) / (second - first);
  return read(PRICE, 0) + slope * (placeOf(time) - first);
}

export const CHART_OBJECTS: Section = {
  title: "Chart objects",
  remark:
    "Objects remember their properties and draw nothing. They survive a restart, but not a crash. Nobody clicks them.",
  functions: [
    builtIn(`bool ObjectCreate(${OBJECT}, ENUM_OBJECT type, int window, double ...)`, create),
    builtIn(`bool ObjectMove(${OBJECT}, int point, datetime time, double price)`, move),
    builtIn(`int ObjectFind(${OBJECT})`, (ea, _chart: Long, name: string) => find(ea, name)?.window ?? -1),
    builtIn(
      `bool ObjectDelete(${OBJECT})`,
      (ea, _chart: Long, name: string) => remove(ea, name) || ea.fail("OBJECT_NOT_FOUND", true),
    ),
    builtIn(
      "int ObjectsDeleteAll(long chart, int window = -1, int type = -1)",
      (ea, chart: Long, window: number, type: number) => {
        return deleteAll(ea, chart, "", window, type);
      },
    ),
    builtIn("int ObjectsDeleteAll(long chart, string prefix, int window = -1, int type = -1)", deleteAll),
    builtIn(
      "int ObjectsTotal(long chart, int window = -1, int type = -1)",
      (ea, _chart: Long, window: number, type: number) => namesOf(ea, window, type).length,
    ),
    builtIn(
      "string ObjectName(long chart, int index, int window = -1, int type = -1)",
      (ea, _chart: Long, index: number, window: number, type: number) => {
        return namesOf(ea, window, type)[index] ?? "";
      },
    ),
    ...accessors("Integer", "long", 0),
    ...accessors("Double", "double", 0),
    ...accessors("String", "string", ""),
    builtIn(`double ObjectGetValueByTime(${OBJECT}, datetime time, int line = 0)`, valueByTime),
    builtIn("bool TextSetFont(string name, int size, uint flags = 0, int angle = 0)", () => true),
    builtIn("bool TextOut(string text, void ...)", () => true),
    builtIn(
      "bool TextGetSize(string text, uint &width, uint &height)",
      (_, text: string, width: Box<number>, height: Box<number>) => {
        width.value = CHARACTER_PIXELS.width * text.length;
        height.value = CHARACTER_PIXELS.height;
        return true;
      },
    ),
    builtIn("bool ResourceCreate(string name, void ...)", () => true),
    builtIn("bool ResourceFree(string name)", () => true),
    ...unsupported("datetime", "ObjectGetTimeByValue"),
    ...unsupported("bool", "ResourceReadImage ResourceSave"),
  ],
};
