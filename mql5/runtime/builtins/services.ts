/** What lies outside the terminal and the broker. */
import { INVALID_HANDLE } from "../constants/plain-constants.ts";
import type { Machine } from "../machine.ts";
import type { MqlArray } from "../values/array.ts";
import { type BuiltIn, builtIn, type Section, unsupported } from "./define.ts";

/** A terminal refuses every address until its user has listed it. Only the host is told: a path may hold a token. */
function refuse(ea: Machine, address: string): number {
  ea.surroundings.blocked(URL.canParse(address) ? new URL(address).origin : "an address");
  return ea.fail("FUNCTION_NOT_ALLOWED", -1);
}

export const NETWORK: Section = {
  title: "The network",
  remark: "These fail as in a newly installed terminal, which allows no address and has no mail, FTP or push settings.",
  functions: [
    builtIn("int WebRequest(string method, string url, void ...)", (ea, _method: string, url: string) =>
      refuse(ea, url),
    ),
    builtIn("int SocketCreate(uint flags = 0)", (ea) => ea.fail("FUNCTION_NOT_ALLOWED", INVALID_HANDLE)),
    ...["SocketClose", "SocketConnect", "SocketIsConnected"].map((name) => {
      return builtIn(`bool ${name}(int socket, void ...)`, (ea) => ea.fail("NETSOCKET_INVALIDHANDLE", false));
    }),
    builtIn("bool SendMail(string subject, string text)", (ea) => ea.fail("MAIL_SEND_FAILED", false)),
    builtIn("bool SendNotification(string text)", (ea) => ea.fail("NOTIFICATION_WRONG_SETTINGS", false)),
    builtIn("bool SendFTP(string file, string path = NULL)", (ea) => ea.fail("FTP_NOSERVER", false)),
    ...unsupported("bool", "SocketIsWritable SocketTimeouts SocketTlsHandshake SocketTlsCertificate"),
    ...unsupported("int", "SocketIsReadable SocketRead SocketSend SocketTlsRead SocketTlsReadAvailable SocketTlsSend"),
  ],
};

function noNews(ea: Machine, ...parameters: unknown[]): number {
  ea.surroundings.note("The economic calendar is empty, as the simulated market has no news");
  const target = parameters.find((parameter) => (parameter as MqlArray | null)?.isDynamic) as MqlArray | undefined;
  target?.resize(0);
  return 0;
}

function notInCalendar(signature: string): BuiltIn {
  return builtIn(`bool ${signature}`, (ea) => ea.fail("CALENDAR_NO_DATA", false));
}

export const CALENDAR: Section = {
  title: "The economic calendar",
  remark: "It is empty, as the simulated market has no news. An EA's news filter is therefore not tested.",
  functions: [
    ...[
      "CalendarCountries(MqlCalendarCountry &countries[])",
      "CalendarEventByCountry(string country, MqlCalendarEvent &events[])",
      "CalendarEventByCurrency(string currency, MqlCalendarEvent &events[])",
      "CalendarValueHistory(MqlCalendarValue &values[], datetime from, datetime to = 0, string country = NULL, string currency = NULL)",
      "CalendarValueHistoryByEvent(ulong event, MqlCalendarValue &values[], datetime from, datetime to = 0)",
      "CalendarValueLast(ulong &change, MqlCalendarValue &values[], string country = NULL, string currency = NULL)",
      "CalendarValueLastByEvent(ulong event, ulong &change, MqlCalendarValue &values[])",
    ].map((signature) => builtIn(`int ${signature}`, noNews)),
    notInCalendar("CalendarCountryById(long id, MqlCalendarCountry &country)"),
    notInCalendar("CalendarEventById(ulong id, MqlCalendarEvent &event)"),
    notInCalendar("CalendarValueById(ulong id, MqlCalendarValue &value)"),
  ],
};

export const TESTER: Section = {
  title: "The Strategy Tester",
  remark: "These do nothing, as on a live chart.",
  functions: [
    builtIn("void TesterHideIndicators(bool hide)", () => undefined),
    builtIn("void TesterStop()", () => undefined),
    builtIn("double TesterStatistics(ENUM_STATISTICS statistic)", () => 0),
    builtIn("bool TesterDeposit(double money)", () => false),
    builtIn("bool TesterWithdrawal(double money)", () => false),
    ...unsupported("bool", "FrameAdd FrameFilter FrameFirst FrameInputs FrameNext ParameterGetRange ParameterSetRange"),
  ],
};

function prefixed(prefix: string, names: string): string {
  return names.replace(/\S+/g, `${prefix}$&`);
}

export const OTHER_SERVICES: Section = {
  title: "Databases, ONNX, OpenCL, DirectX and signals",
  functions: [
    ...unsupported("int", prefixed("Database", "Open Prepare ColumnsCount ColumnSize ColumnType Reset")),
    ...unsupported("long", prefixed("Database", "Import Export Print")),
    ...unsupported(
      "bool",
      prefixed(
        "Database",
        `Close Execute Finalize Bind BindArray Read ReadBind TableExists TransactionBegin TransactionCommit
         TransactionRollback ColumnName ColumnText ColumnInteger ColumnLong ColumnDouble ColumnBlob`,
      ),
    ),
    ...unsupported("long", prefixed("Onnx", "Create CreateFromBuffer GetInputCount GetOutputCount")),
    ...unsupported("string", prefixed("Onnx", "GetInputName GetOutputName")),
    ...unsupported(
      "bool",
      prefixed("Onnx", "Release Run GetInputTypeInfo GetOutputTypeInfo SetInputShape SetOutputShape"),
    ),
    ...unsupported(
      "int",
      prefixed(
        "CL",
        "ContextCreate ProgramCreate KernelCreate BufferCreate BufferRead BufferWrite ExecutionStatus HandleType GetInfoInteger",
      ),
    ),
    ...unsupported(
      "bool",
      prefixed(
        "CL",
        "ContextFree ProgramFree KernelFree BufferFree Execute GetDeviceInfo GetInfoString SetKernelArg SetKernelArgMem SetKernelArgMemLocal",
      ),
    ),
    ...unsupported(
      "int",
      prefixed("DX", "ContextCreate BufferCreate TextureCreate InputCreate ShaderCreate HandleType"),
    ),
    ...unsupported(
      "bool",
      prefixed(
        "DX",
        `ContextSetSize ContextGetSize ContextClearColors ContextClearDepth ContextGetColors ContextGetDepth BufferSet
         InputSet ShaderSet ShaderSetLayout ShaderInputsSet ShaderTexturesSet Draw DrawIndexed PrimiveTopologySet Release`,
      ),
    ),
    ...unsupported("long", prefixed("Signal", "BaseTotal BaseGetInteger InfoGetInteger")),
    ...unsupported("double", prefixed("Signal", "BaseGetDouble InfoGetDouble")),
    ...unsupported("string", prefixed("Signal", "BaseGetString InfoGetString")),
    ...unsupported("bool", prefixed("Signal", "BaseSelect InfoSetDouble InfoSetInteger Subscribe Unsubscribe")),
  ],
};
