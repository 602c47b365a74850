import { BAD_INPUT, FAULT, Failure } from '../terminal/failure';

const REASONS: Partial<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder. Name a file',
  ENOTDIR: 'a part of its path is not a folder',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'the disk quota is used up. Free some space',
  EFBIG: 'it would pass the limit on file size',
  EROFS: 'the disk is read-only',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

export function fileFailure(verb: 'read' | 'write', name: string, error: unknown): Failure {
  const missing = verb === 'read' ? 'there is no such file' : 'its folder does not exist';
  const code = errorCode(error) ?? '';
  const reason = code === 'ENOENT' ? missing : (REASONS[code] ?? String(error));
  return new Failure(`Cannot ${verb} ${name}: ${reason}.`, verb === 'read' ? BAD_INPUT : FAULT);
}

/** Runs a file operation, and puts its failure in plain words. */
export function attempt<Result>(verb: 'read' | 'write', name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw fileFailure(verb, name, error);
  }
}
