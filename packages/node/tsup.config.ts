import { libraryConfig } from '../../tools/tsup';

export default {
  ...libraryConfig({ index: 'src/index.ts' }),
  platform: 'node',
  removeNodeProtocol: false,
};
