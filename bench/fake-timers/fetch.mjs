import { retrying } from "./bot.mjs";

export default retrying(async (url, order, headers) => {
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(order) });
  return response.json();
});
