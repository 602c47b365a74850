/** The level's name, moves, score and goals, in step with the animation. */
import type { GameState, GoalState } from '@gridfall/candy-crush';
import type { VNode } from 'preact';
import { artOf, candyArt } from '../../candy/art';
import { ArtIcon } from '../../candy/art-icon';
import { nameOfCandy } from '../../candy/names';
import { Button } from '../../ui/controls';
import { formatCell, formatCount } from '../../ui/format';
import { Icon } from '../../ui/icon';
import { editing, passing, player } from './model';
import { hinted, refused } from './play';

const ENDINGS = {
  'goals-met': 'Level won',
  'out-of-moves': 'Out of moves',
  'dead-board': 'No move is left on the board',
};

function Goal({ goal }: { goal: GoalState }): VNode {
  const [name, mark] =
    goal.type === 'collect'
      ? [
          `Collect the ${nameOfCandy(goal.color)}`,
          <ArtIcon art={candyArt({ kind: 'plain', color: goal.color })} />,
        ]
      : {
          score: ['Score', <Icon name="star" />] as const,
          jelly: ['Clear the jelly', <ArtIcon art={artOf({ jelly: 2 })} />] as const,
          ingredients: [
            'Bring down the cherries',
            <ArtIcon art={candyArt({ kind: 'ingredient', color: 0 })} />,
          ] as const,
        }[goal.type];
  return (
    <li title={name} data-met={goal.met}>
      {mark}
      <span class="unseen">{name}: </span>
      <b>{formatCount(goal.progress)}</b>/{formatCount(goal.target)}
      {goal.met && <Icon name="check" />}
    </li>
  );
}

function Stars({ state, count }: { state: GameState; count: number }): VNode | null {
  if (count === 0) return null;
  return (
    <span class="stars" role="img" aria-label={`${state.stars} of ${count} stars`}>
      {Array.from({ length: count }, (_, at) => (
        <span key={at} data-won={at < state.stars}>
          <Icon name="star" />
        </span>
      ))}
    </span>
  );
}

export function Scoreboard(): VNode | null {
  const frame = player.frame.value;
  if (!frame) return null;
  const state = passing.value ?? frame.state;
  return (
    <div class="scoreboard">
      <dl>
        <div>
          <dt>Moves left</dt>
          <dd>{formatCount(state.movesLeft)}</dd>
        </div>
        <div>
          <dt>Score</dt>
          <dd>{formatCount(state.score)}</dd>
        </div>
      </dl>
      <ul aria-label="Goals">
        {state.goals.map((goal, at) => (
          <Goal key={at} goal={goal} />
        ))}
      </ul>
    </div>
  );
}

function announcement(): string {
  const state = player.frame.value?.state;
  if (refused.value) return 'That swap is not allowed.';
  if (hinted.value)
    return `Swap ${hinted.value.map((cell) => formatCell(cell).toLowerCase()).join(' with ')}.`;
  return state
    ? `Score ${state.score}, moves left ${state.movesLeft}. ${state.ending ? ENDINGS[state.ending] : ''}`
    : '';
}

export function Verdict(): VNode {
  const frame = player.frame.value;
  const ending = !passing.value && !editing.value && frame?.state.ending;
  const again = (): unknown => player.load({ ...player.setup.value, actions: [] });
  return (
    <>
      <p class="unseen" role="status" aria-label="Game">
        {announcement()}
      </p>
      {ending && (
        <div class="verdict">
          {ending === 'goals-met' && (
            <Stars state={frame.state} count={frame.level.stars?.length ?? 0} />
          )}
          <strong>{ENDINGS[ending]}</strong>
          <p>{formatCount(frame.state.score)} points</p>
          <Button primary label="Play again" onClick={again} />
        </div>
      )}
    </>
  );
}
