/** For each line of a frame and the move wanted on it, prints what the table does with quick play. */

import { createInterface } from "node:readline";
import { notation, parseMove } from "../frontend/static/js/board/moves.js";
import { BEST, isMove, judge } from "../frontend/static/js/play/judge.js";
import { safeMove } from "../frontend/static/js/play/safe.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { frame, wanted } = JSON.parse(line);
  const safe = safeMove(frame, null);
  const tap = wanted && judge(frame, { ...parseMove(wanted), to: BEST });
  console.log(JSON.stringify({ safe: safe && notation(safe), tap: isMove(tap) && notation(tap) }));
}
