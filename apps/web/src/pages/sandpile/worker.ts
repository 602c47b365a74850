import { serve } from '../../engine/serve';
import { PileSession } from './session';
import type { Setup } from './setup';

serve((setup: Setup) => PileSession.open(setup));
