// A constant's name as plain words: ORDER_TYPE_BUY_LIMIT, less the prefix ORDER_TYPE_, is "buy limit".
string StdLibWords(const string name, const string prefix) {
  string words = StringFind(name, prefix) == 0 ? StringSubstr(name, StringLen(prefix)) : name;
  StringReplace(words, "_", " ");
  StringToLower(words);
  return words;
}
