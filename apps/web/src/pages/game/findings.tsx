import type { VNode } from 'preact';
import { Section } from '../../ui/controls';
import { findings } from './lint';

const SEVERITIES = { error: 'Error', warning: 'Warning' };

export function FindingsSection(): VNode | null {
  const all = findings.value;
  if (!all) return null;
  return (
    <Section title="Findings">
      <div class="findings" role="status">
        {all.length === 0 && <p class="notes">None. A playtest tells how hard the level is.</p>}
        {all.map(({ severity, message }, at) => (
          <p key={at} data-severity={severity}>
            <b>{SEVERITIES[severity]}.</b> {message}
          </p>
        ))}
      </div>
    </Section>
  );
}
