/** A level's goals, in words, in pictures and as fields. */
import type { Goal, Level } from '@gridfall/candy-crush';
import type { VNode } from 'preact';
import { artOf, candyArt } from '../../candy/art';
import { ArtIcon } from '../../candy/art-icon';
import { nameOfCandy } from '../../candy/names';
import { IconButton, Select } from '../../ui/controls';
import { countOf, Entry } from '../../ui/entry';
import { Icon } from '../../ui/icon';
import { chosenGoals, countIngredients, withGoals } from './edit';
import { changeLevel } from './model';

const NAMES = {
  score: 'Score to reach',
  jelly: 'Clear the jelly',
  ingredients: 'Bring down the cherries',
};

export function nameOfGoal(goal: Goal): string {
  return goal.type === 'collect' ? `Collect the ${nameOfCandy(goal.color)}` : NAMES[goal.type];
}

export function GoalMark({ goal }: { goal: Goal }): VNode {
  if (goal.type === 'score') return <Icon name="star" />;
  if (goal.type === 'jelly') return <ArtIcon art={artOf({ jelly: 2 })} />;
  return (
    <ArtIcon
      art={candyArt(
        goal.type === 'collect'
          ? { kind: 'plain', color: goal.color }
          : { kind: 'ingredient', color: 0 },
      )}
    />
  );
}

function goalsToOffer(level: Level): Goal[] {
  const cherries = countIngredients(level);
  const all: Goal[] = [
    { type: 'score', target: 5000 },
    ...(level.jelly ? [{ type: 'jelly' } as const] : []),
    ...(cherries ? [{ type: 'ingredients', target: cherries } as const] : []),
    ...Array.from(
      { length: level.colors },
      (_, at) => ({ type: 'collect', color: at + 1, target: 30 }) as const,
    ),
  ];
  return all.filter((goal) => !level.goals.some((own) => nameOfGoal(own) === nameOfGoal(goal)));
}

/** Left out, `next` takes the goal away. */
function setGoal(name: string, next?: Goal): Promise<void> {
  return changeLevel((old) => {
    const goals = chosenGoals(old);
    const at = goals.findIndex((goal) => nameOfGoal(goal) === name);
    return withGoals(old, goals.toSpliced(at < 0 ? goals.length : at, 1, ...(next ? [next] : [])));
  });
}

export function GoalFields({ level }: { level: Level }): VNode {
  const offers = goalsToOffer(level).map((value) => ({ value, label: nameOfGoal(value) }));
  return (
    <>
      {level.goals.map((goal) => {
        const name = nameOfGoal(goal);
        return (
          <div key={name} class="goal-field">
            {goal.type === 'jelly' ? (
              <p>{name}</p>
            ) : (
              <Entry
                label={name}
                value={String(goal.target)}
                onEnter={(text) => setGoal(name, { ...goal, target: countOf(text, 1) })}
              />
            )}
            <IconButton
              icon="close"
              label={`Remove the goal: ${name}`}
              disabled={level.goals.length === 1}
              onClick={() => setGoal(name)}
            />
          </div>
        );
      })}
      <Select<Goal | undefined>
        key={level}
        label="Add a goal"
        choices={[{ value: undefined, label: 'Choose…' }, ...offers]}
        value={undefined}
        onChange={(goal) => goal && setGoal(nameOfGoal(goal), goal)}
      />
    </>
  );
}
