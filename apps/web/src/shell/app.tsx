import type { VNode } from 'preact';
import { IconButton } from '../ui/controls';
import { current } from './current';
import { Notice } from './notice';
import { ROUTES } from './router';
import { dark, switchScheme } from './theme';
import { UndoButtons } from '../document/undo';

export function App(): VNode {
  const { route, page } = current.value ?? {};
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width={22} height={22} />
          Gridfall
        </a>
        <nav aria-label="Pages">
          {ROUTES.map(({ name, title }) => (
            <a key={name} href={`#/${name}`} aria-current={name === route?.name && 'page'}>
              {title}
            </a>
          ))}
        </nav>
        <div class="masthead-tools">
          {page && <UndoButtons document={page.document} />}
          <IconButton
            icon={dark.value ? 'sun' : 'moon'}
            label={dark.value ? 'Use light colours' : 'Use dark colours'}
            onClick={switchScheme}
          />
        </div>
      </header>
      {page && <page.Body key={route?.name} />}
      <Notice />
    </>
  );
}
