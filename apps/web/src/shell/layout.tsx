/** The one layout: the picture in the middle, what goes in to its left, what comes out to its right. */
import type { ComponentChildren, VNode } from 'preact';
import { fileEngine } from '../input/open-file';
import type { AnyPlayer } from '../player/player';
import { Transport } from '../player/transport';
import { KeepSection } from '../share/keep-section';
import { Stage } from '../stage/stage';
import type { StageSource } from '../stage/surface';
import { TaskBar } from '../ui/task-bar';
import type { AnyModel } from './page';

interface LayoutProps {
  readonly model: AnyModel;
  readonly stage: StageSource;
  readonly title: string;
  readonly summary: string;
  /** What one step is called, with a capital. */
  readonly unit: string;
  readonly speeds: readonly number[];
  /** Stands above the picture. */
  readonly toolbar: ComponentChildren;
  /** Lies on the picture. */
  readonly overlay?: ComponentChildren;
  readonly inputs: ComponentChildren;
  readonly results: ComponentChildren;
}

function Trouble({ player }: { player: AnyPlayer }): VNode | null {
  const fault = player.fault.value;
  if (!fault) return null;
  return (
    <p class="trouble" role={fault.inSetup ? undefined : 'alert'}>
      {fault.line !== undefined && `Line ${fault.line}, column ${fault.column ?? 1}: `}
      {fault.reason}
    </p>
  );
}

export function Layout(props: LayoutProps): VNode {
  const { player } = props.model;
  return (
    <main class="layout">
      <div class="intro">
        <h1>{props.title}</h1>
        <p>{props.summary}</p>
      </div>
      <section class="theatre" aria-label="Picture">
        <div class="toolbar">{props.toolbar}</div>
        <Stage source={props.stage} stale={player.fault.value?.inSetup === true}>
          {props.overlay}
          <div class="stage-head">
            <TaskBar task={player.options.engine.task} onCancel={() => player.cancel()} />
            <TaskBar task={fileEngine.task} onCancel={() => fileEngine.cancel()} />
            <Trouble player={player} />
          </div>
        </Stage>
        <Transport player={player} unit={props.unit} speeds={props.speeds} />
      </section>
      <div class="panel inputs">{props.inputs}</div>
      <div class="panel results">
        {props.results}
        <KeepSection model={props.model} />
      </div>
    </main>
  );
}
