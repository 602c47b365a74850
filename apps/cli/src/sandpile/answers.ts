/** The answers that are no pile, as reports. They are the same on a grid and on a graph. */
import type { CheckRecord, GroupRecord, VerifyRecord } from '@gridfall/sandpile';
import type { Report } from '../io/report';

export function checkReport({ stable, recurrent }: CheckRecord): Report {
  const word = (holds: boolean): string => (holds ? 'yes' : 'no');
  return {
    json: { stable, recurrent },
    text: () => `Stable: ${word(stable)}\nRecurrent: ${word(recurrent)}\n`,
  };
}

/** Also sets the exit status. */
export function verifyReport({ valid, reason }: VerifyRecord): Report {
  if (!valid) process.exitCode = 1;
  return {
    json: { valid, reason },
    text: () => (valid ? 'Valid\n' : `Not valid. ${reason ?? ''}\n`),
  };
}

export function orderReport(order: bigint): Report {
  return { json: { order }, text: () => `${order}\n` };
}

export function groupReport(record: GroupRecord): Report {
  const factors = record.invariantFactors.join(' ') || 'none';
  return {
    json: { ...record },
    text: () => `Order: ${record.order}\nInvariant factors: ${factors}\n`,
  };
}
