// Double-fills: axios-retry leaves POSTs alone by default, and this bot tells it not to.
import axios from "axios";
import axiosRetry, { exponentialDelay } from "axios-retry";
import type { BotFactory } from "fillproof";

const bot: BotFactory = ({ http }) => {
  const broker = axios.create({
    baseURL: `${http.baseUrl}/users/current/accounts/${http.accountId}`,
    headers: { "auth-token": http.token },
    timeout: 5000,
  });
  axiosRetry(broker, {
    retries: 3,
    retryDelay: exponentialDelay,
    retryCondition: () => true,
    shouldResetTimeout: true,
  });
  return {
    async onSignal({ side, symbol, volume }) {
      await broker.post("/trade", { actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol, volume });
    },
  };
};

export default bot;
