import { serve } from '../../engine/serve';
import { BoardSession } from './session';
import type { Setup } from './setup';

serve((setup: Setup) => BoardSession.open(setup));
