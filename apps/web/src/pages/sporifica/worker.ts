import { serve } from '../../engine/serve';
import { WalkSession } from './session';
import type { Setup } from './setup';

serve((setup: Setup) => WalkSession.open(setup));
