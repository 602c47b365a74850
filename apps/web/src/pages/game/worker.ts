import { serve } from '../../engine/serve';
import { GameSession } from './session';
import type { Setup } from './setup';

serve((setup: Setup) => GameSession.open(setup));
