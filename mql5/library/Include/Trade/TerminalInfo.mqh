#include <Object.mqh>

class CTerminalInfo : public CObject {
public:
  long InfoInteger(const ENUM_TERMINAL_INFO_INTEGER id) const { return TerminalInfoInteger(id); }
  string InfoString(const ENUM_TERMINAL_INFO_STRING id) const { return TerminalInfoString(id); }

  bool IsConnected() const { return InfoInteger(TERMINAL_CONNECTED) != 0; }
  bool IsDLLsAllowed() const { return InfoInteger(TERMINAL_DLLS_ALLOWED) != 0; }
  bool IsTradeAllowed() const { return InfoInteger(TERMINAL_TRADE_ALLOWED) != 0; }
  bool IsEmailEnabled() const { return InfoInteger(TERMINAL_EMAIL_ENABLED) != 0; }
  bool IsFtpEnabled() const { return InfoInteger(TERMINAL_FTP_ENABLED) != 0; }
  bool IsX64() const { return InfoInteger(TERMINAL_X64) != 0; }

  int Build() const { return (int)InfoInteger(TERMINAL_BUILD); }
  int MaxBars() const { return (int)InfoInteger(TERMINAL_MAXBARS); }
  int CodePage() const { return (int)InfoInteger(TERMINAL_CODEPAGE); }
  int CPUCores() const { return (int)InfoInteger(TERMINAL_CPU_CORES); }
  int MemoryPhysical() const { return (int)InfoInteger(TERMINAL_MEMORY_PHYSICAL); }
  int MemoryTotal() const { return (int)InfoInteger(TERMINAL_MEMORY_TOTAL); }
  int MemoryAvailable() const { return (int)InfoInteger(TERMINAL_MEMORY_AVAILABLE); }
  int MemoryUsed() const { return (int)InfoInteger(TERMINAL_MEMORY_USED); }
  int OpenCLSupport() const { return (int)InfoInteger(TERMINAL_OPENCL_SUPPORT); }
  int DiskSpace() const { return (int)InfoInteger(TERMINAL_DISK_SPACE); }

  string Language() const { return InfoString(TERMINAL_LANGUAGE); }
  string Name() const { return InfoString(TERMINAL_NAME); }
  string Company() const { return InfoString(TERMINAL_COMPANY); }
  string Path() const { return InfoString(TERMINAL_PATH); }
  string DataPath() const { return InfoString(TERMINAL_DATA_PATH); }
  string CommonDataPath() const { return InfoString(TERMINAL_COMMONDATA_PATH); }
};
