import type { HeatMap } from '@gridfall/candy-crush';
import type { Report } from '../io/report';

export const HEAT_MAP_FORMATS = ['png', 'svg', 'csv', 'json'] as const;

export function heatMapReport(map: HeatMap): Report {
  const line = (shares: HeatMap['cells'][number]): string => `${shares.join()}\n`;
  return {
    json: { ...map },
    files: {
      csv: () => map.cells.map(line),
      png: async () => (await import('@gridfall/render')).heatMapPicture('png', map),
      svg: async () => (await import('@gridfall/render')).heatMapPicture('svg', map),
    },
  };
}
