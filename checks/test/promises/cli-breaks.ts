/** Compares two records of the command line, and names what a released script would lose. */

/** The entries of a help's section, each on one line. */
function entriesOf(help: string) {
  const tables = help.replace(/^Examples?:[^]*/m, '').replace(/\n {4,}/g, '  ');
  return [...tables.matchAll(/^ {2}(-.*?)(?: {2,}(.*))?$/gm)].map(([, flags, text = '']) => ({
    flags,
    text: text.replace(/\s+/g, ' '),
  }));
}

/** What a script can rely on: commands, arguments, flags, choices, defaults and extensions. */
function promisesOf(helps: string) {
  const promises = new Set<string>();
  const required = new Map<string, number>();
  for (const help of helps.split(/^-{80}$/m)) {
    const [, names, rest] = /Usage: (.*?) \[options\](.*)/.exec(help)!;
    // Help writes a command with an alias as `sporifica|ant`.
    const [command, ...aliases] = names.split('|');
    promises.add(command);
    for (const alias of aliases) promises.add(command.replace(/\S+$/, alias));
    required.set(command, rest.split('<').length - 1);
    rest.match(/[<[]\S+/g)?.forEach((word, at) => {
      promises.add(`${command}: argument ${at + 1}`);
      if (word.includes('...')) promises.add(`${command}: argument ${at + 1} repeated`);
    });
    for (const { flags, text } of entriesOf(help)) {
      const choices = /choices: ((?:"[^"]*"(?:, )?)*)/.exec(text)?.[1].match(/"[^"]*"/g) ?? [];
      const extensions = /save as ([^;]*)/.exec(text)?.[1].split(' ') ?? [];
      const fallback = /default: ("[^"]*"|\d[\d.e^]*)\)/.exec(text)?.[1];
      const values = [...choices, ...extensions, ...(fallback ? [`by default ${fallback}`] : [])];
      for (const flag of flags.match(/(?<![\w<])-[-\w]+/g)!) {
        const name = `${command} ${flag}${flags.includes('<') ? ' VALUE' : ''}`;
        for (const promise of [name, ...values.map((value) => `${name}: ${value}`)]) {
          promises.add(promise);
        }
      }
    }
  }
  return { promises, required };
}

export function helpBreaks(released: string, current: string): string[] {
  const [old, now] = [released, current].map(promisesOf);
  const stricter = [...old.required].filter(([name, count]) => now.required.get(name)! > count);
  return [
    ...[...old.promises].filter((promise) => !now.promises.has(promise)),
    ...stricter.map(([name]) => `${name}: needs more arguments`),
  ];
}

/** Each field or column, after the command that gives it. */
function fieldsOf(record: string) {
  return record.split('\n\n').flatMap((run) => {
    const [command, ...fields] = run.trim().split('\n  ');
    return fields.map((field) => `${command}: ${field}`);
  });
}

export function fieldBreaks(released: string, current: string): string[] {
  const kept = new Set(fieldsOf(current));
  return fieldsOf(released).filter((field) => !kept.has(field));
}
