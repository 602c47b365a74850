/** The ways to take a run away: the clipboard, files and a link. */
import { isGridfallError } from '@gridfall/grid-core';
import type { VNode } from 'preact';
import type { Outcome } from '../engine/engine';
import type { Frame, SavedFile } from '../player/timeline';
import { tell, warn } from '../shell/notice';
import { captureState, type AnyModel } from '../shell/page';
import { current } from '../shell/router';
import { Button, Section } from '../ui/controls';
import { encodeLink } from './link';

/** A download has long begun by then. */
const RELEASE_MS = 60_000;

export function download({ name, parts }: SavedFile): void {
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
}

async function copy(text: string, done: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(done);
  } catch {
    warn(`The browser refused to copy. ${otherwise}`);
  }
}

async function share(model: AnyModel): Promise<void> {
  try {
    const link = await encodeLink(captureState(model));
    history.replaceState(null, '', `#/${current.value.route.name}/${link}`);
    await copy(location.href, 'Link copied.', 'The link is in the address bar.');
  } catch (error) {
    if (!isGridfallError(error)) throw error;
    warn(error.reason);
  }
}

export async function keep(
  made: Promise<Outcome<SavedFile>>,
  use: (file: SavedFile) => unknown = download,
): Promise<void> {
  const { result, fault } = await made;
  if (fault) warn(fault.reason);
  if (result) await use(result);
}

async function copyFile({ parts }: SavedFile): Promise<void> {
  await copy(await new Blob(parts).text(), 'Copied.', 'Save it as a file instead.');
}

export function KeepSection({ model }: { model: AnyModel }): VNode {
  const { player } = model;
  const frame = player.frame.value as Frame | undefined;
  const disabled = !frame || player.fault.value?.inSetup === true;
  const what = frame?.ended === false ? 'this step' : 'result';
  const buttons = [
    ['copy', `Copy ${what}`, () => keep(player.save('result', true), copyFile)],
    ['save', `Save ${what}`, () => keep(player.save('result'))],
    ['save', 'Save PNG', () => keep(player.save('png'))],
    ['save', 'Save GIF', () => keep(player.save('gif'))],
  ] as const;
  return (
    <Section title="Keep and share">
      <div class="pair">
        {buttons.map(([icon, label, onClick], at) => (
          <Button key={at} icon={icon} label={label} disabled={disabled} onClick={onClick} />
        ))}
      </div>
      <Button
        icon="link"
        label="Copy a link to this"
        disabled={disabled}
        onClick={() => share(model)}
      />
    </Section>
  );
}
