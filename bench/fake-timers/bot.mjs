// The bot that both sides run: it posts an order, with up to four attempts under one key.
export function retrying(post) {
  return ({ http }) => ({
    async onSignal({ id, symbol, volume }) {
      const url = `${http.baseUrl}/users/current/accounts/${http.accountId}/trade`;
      const headers = { "auth-token": http.token, "idempotency-key": id };
      for (let attempt = 1; attempt <= 4; attempt++) {
        const reply = await post(url, { actionType: "ORDER_TYPE_BUY", symbol, volume }, headers).catch(() => undefined);
        if (reply?.numericCode === 10009) return;
        await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** attempt));
      }
    },
  });
}
