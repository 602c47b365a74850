import { signal } from '@preact/signals';
import type { Page } from './page';

export interface Route {
  readonly name: string;
  readonly title: string;
  readonly load: () => Promise<{ page: Page }>;
}

/** The page on show, once one has loaded. */
export const current = signal<{ route: Route; page: Page } | undefined>(undefined);
