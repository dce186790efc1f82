import { existsSync } from "node:fs";
import { join, relative } from "node:path";

/** Installing these by the name that they are imported by gets another package, or none. */
const PACKAGE_OF_MODULE = new Map(
  Object.entries({
    bs4: "beautifulsoup4",
    cv2: "opencv-python",
    Crypto: "pycryptodome",
    dateutil: "python-dateutil",
    decouple: "python-decouple",
    discord: "discord.py",
    dotenv: "python-dotenv",
    jwt: "PyJWT",
    PIL: "pillow",
    sklearn: "scikit-learn",
    socketio: "python-socketio",
    talib: "TA-Lib",
    telebot: "pyTelegramBotAPI",
    telegram: "python-telegram-bot",
    websocket: "websocket-client",
    yaml: "PyYAML",
    zmq: "pyzmq",
  }),
);

export function missingModuleAdvice(module: string, python: string, project: string): string {
  const [top = module] = module.split(".");
  if (existsSync(join(project, top))) {
    return `${relative(".", join(project, top))} is your own, but has no module ${module}. Mend the import, or add the file.`;
  }
  return (
    `${top} is not installed for ${python}. If the bot has an environment of its own, name it with --python. ` +
    `Otherwise install it (${python} -m pip install ${PACKAGE_OF_MODULE.get(top) ?? top}); MetaTrader5 is not needed. ` +
    `If ${top} is a module of your own, such as a settings file that is yet to be written, put it in your project, ` +
    "and run fillproof from the project's folder."
  );
}
