import axios from "axios";
import { retrying } from "./bot.mjs";

export default retrying(async (url, order, headers) => (await axios.post(url, order, { headers, proxy: false })).data);
