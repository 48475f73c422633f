/** Reads moves and positions as JSON, and prints what the table's own code makes of them. */

import { json } from "node:stream/consumers";
import { afterMove, notation, parseMove } from "../../frontend/static/js/board/moves.js";
import { BEST, isMove, judge } from "../../frontend/static/js/play/judge.js";

const { moves, positions } = await json(process.stdin);

function forecast({ frame, deck }) {
  const [verdicts, after, chosen] = [{}, {}, new Set()];
  for (const text of moves) {
    const move = parseMove(text);
    const verdict = judge(frame, { ...move, exact: true });
    verdicts[text] = isMove(verdict) ? notation(verdict) : verdict;
    if (isMove(verdict)) {
      const { board, progress } = afterMove(frame, verdict, deck);
      after[text] = { board, progress };
    }
    if (text === "s") continue;
    for (const loose of [move, { ...move, to: BEST }, { ...move, to: "^" }]) {
      const choice = judge(frame, loose);
      if (isMove(choice)) chosen.add(notation(choice));
    }
  }
  return { verdicts, after, chosen: [...chosen] };
}

console.log(JSON.stringify(positions.map(forecast)));
