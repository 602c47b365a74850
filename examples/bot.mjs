// A bot is given a view of the game, and returns one of view.moves.
// This one imagines each move once, and takes the one that brings the goals nearest.

const progress = ({ state }) =>
  state.goals.reduce((sum, goal) => sum + goal.progress / goal.target, 0);

export default function choose(view) {
  const outcomes = view.moves.map((move) => progress(view.imagine(move)));
  return view.moves[outcomes.indexOf(Math.max(...outcomes))];
}
