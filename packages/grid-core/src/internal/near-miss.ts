/** Which known name a mistyped one stands for, if any. */

/** The fewest letters to add, drop, change or swap with a neighbour. */
function editDistance(first: string, second: string): number {
  const rows = [Array.from({ length: second.length + 1 }, (_, at) => at)];
  for (let row = 0; row < first.length; row++) {
    const [costs, next] = [rows[row], [row + 1]];
    for (let at = 0; at < second.length; at++) {
      const isSwap = first[row] === second[at - 1] && first[row - 1] === second[at];
      const change = costs[at] + (first[row] === second[at] ? 0 : 1);
      const swap = row > 0 && at > 0 && isSwap ? rows[row - 1][at - 1] + 1 : change;
      next.push(Math.min(change, swap, costs[at + 1] + 1, next[at] + 1));
    }
    rows.push(next);
  }
  return rows[first.length][second.length];
}

/** How unlike two names are, or Infinity if nobody would take one for the other. */
function unlikeness(typed: string, known: string): number {
  const [first, second] = [typed, known].map((name) => name.toLowerCase().replace(/[-_ ]/g, ''));
  const edits = editDistance(first, second);
  const longer = Math.max(first.length, second.length);
  // One letter turns a short word into another, such as `task` into `mask`, but seldom by a slip at its start.
  if (longer > 6 ? edits <= 2 : edits <= 1 && longer > 2 && first.startsWith(second[0]))
    return edits;
  // `moveLimit` and `numMoves` both hold the word of `moves`.
  const words = typed.toLowerCase() === typed ? typed.split(/[-_ ]/) : typed.split(/(?=[A-Z])|_/);
  const rest = words.filter((word) => `${word.toLowerCase().replace(/s$/, '')}s` !== second);
  const isCount = /^(n|num|number|max|count|limit|total)$/i;
  return rest.length < words.length && rest.every((word) => isCount.test(word)) ? 3 : Infinity;
}

export function nearMiss(typed: string, known: readonly string[]): string | undefined {
  const scores = known.map((name) => unlikeness(typed.slice(0, 40), name));
  const best = Math.min(...scores);
  return best < Infinity ? known[scores.indexOf(best)] : undefined;
}
