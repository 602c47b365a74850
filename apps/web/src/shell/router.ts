/** The page is named after `#`, so the site works under any path of a plain static host. */
import { decodeLink } from '../share/link';
import { current, type Route } from './current';
import { dismiss, warn, warnOf } from './notice';
import type { Page } from './page';

export const ROUTES: readonly Route[] = [
  { name: 'sandpile', title: 'Sandpile', load: () => import('../pages/sandpile/page') },
  { name: 'sporifica', title: 'Sporifica', load: () => import('../pages/sporifica/page') },
  { name: 'crush', title: 'Candy Crush', load: () => import('../pages/crush/page') },
  { name: 'game', title: 'Match-3', load: () => import('../pages/game/page') },
];

async function restore(page: Page, link: string): Promise<void> {
  try {
    page.restore(await decodeLink(link));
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
  current.value?.page.close();
  if (named && link.join('')) await restore(page, link.join('/'));
  page.open();
  document.title = `${route.title} · Gridfall`;
  current.value = { route, page };
}
