/** Where an edit deletes whole lines but for the white space around them, gives the text without the gap that it leaves. */
export function closeGap(before: string, after: string): string {
  let start = 0;
  while (start < after.length && before[start] === after[start]) start++;
  if (after.length >= before.length || !before.endsWith(after.slice(start))) return after;
  const deleted = before.slice(start, start + before.length - after.length);
  if (deleted.trim() === "") return after;
  // The empty lines that the edit took with it count too, as they tell how far apart its neighbours should stand.
  const head = before.slice(0, start + deleted.search(/\S/));
  const tail = before.slice(start + deleted.trimEnd().length);
  const above = /(?:^|\r?\n)\s*$/.exec(head)?.[0];
  const below = /^\s*\n|^\s*$/.exec(tail)?.[0];
  if (above === undefined || below === undefined) return after;

  const [code, rest] = [head.slice(0, head.length - above.length), tail.slice(below.length)];
  const lineEnd = before.includes("\r\n") ? "\r\n" : "\n";
  if (code === "") return rest;
  if (rest === "") return code + lineEnd;
  const [linesAbove, linesBelow] = [above.split("\n").length - 1, below.split("\n").length - 1];
  const isAtEdgeOfBlock = /[{(:]$/.test(code) || /^\s*[})]/.test(rest);
  return code + lineEnd.repeat(isAtEdgeOfBlock ? 1 : Math.max(linesAbove, linesBelow)) + rest;
}
