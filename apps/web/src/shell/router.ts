/** The page is named after `#`, so the site works under any path of a plain static host. */
import { decodeLink } from '../share/link';
import { current, type Route } from './current';
import { dismiss, warn, warnOf } from './notice';
import type { Page } from './page';
import { OPENED } from './address';

export const ROUTES: readonly Route[] = [
  { name: 'sandpile', title: 'Sandpile', load: () => import('../pages/sandpile/page') },
  { name: 'sporifica', title: 'Sporifica', load: () => import('../pages/sporifica/page') },
  { name: 'crush', title: 'Candy Crush', load: () => import('../pages/crush/page') },
  { name: 'game', title: 'Match-3', load: () => import('../pages/game/page') },
];

/** A link opens once. Coming back to its address, or reloading it, keeps the work done since. */
async function openLink(page: Page, link: string): Promise<void> {
  if (history.state === OPENED && page.isKnown()) return;
  try {
    page.restore(await decodeLink(link));
    history.replaceState(OPENED, '');
  } catch (error) {
    warnOf(error);
  }
}

export async function followAddress(): Promise<void> {
  const { hash } = location;
  const [name, ...link] = hash.replace(/^#\/?/, '').split('/');
  const named = ROUTES.find((route) => route.name === name);
  const route = named ?? ROUTES[0];
  dismiss();
  if (name && !named) warn('This link names no page of the playground. Ask for it again.');
  const { page } = await route.load().catch(() => ({ page: undefined }));
  if (hash !== location.hash) return;
  if (!page) {
    warn('The page could not be loaded. Check the connection, and reload.');
    return;
  }
  current.value?.page.document.player.pause();
  if (named && link.join('')) await openLink(page, link.join('/'));
  void page.document.show();
  document.title = `${route.title} · Gridfall`;
  current.value = { route, page };
}
