// The judge's settings come from a file, or from nothing but a model's name.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseJsonText, readJsonFile } from '@/lib/settings/json-file';
import type { Environment } from './address';
import { judgeConfigOf, judgeFileSchema, type JudgeConfig } from './config';

const MODEL_NAME = /^[\w@][\w.:@+/-]*$/;

/** A dot in a model's name is followed by a number, or by more than an extension. llama.cpp names a model by its file. */
const FILE_ENDING = /\.(?!gguf$)[a-z]{0,5}$|json\w?$/i;

export function configOfFile(file: string, env: Environment): JudgeConfig {
  return judgeConfigOf(readJsonFile(file, judgeFileSchema), env);
}

export function configOfModel(model: string, env: Environment): JudgeConfig {
  if (!MODEL_NAME.test(model) || FILE_ENDING.test(model)) throw new Error(`${model} is no model’s name.`);
  const file = parseJsonText('The model’s name', JSON.stringify({ judges: [{ model }] }), judgeFileSchema);
  return judgeConfigOf(file, env);
}

/** Whatever may be a file's name is read as one, so that a slip in it sends no run anywhere. */
export function readJudgeConfig(fileOrModel: string, env: Environment): JudgeConfig {
  const folder = path.dirname(fileOrModel);
  const mayBeFile =
    !MODEL_NAME.test(fileOrModel) ||
    FILE_ENDING.test(fileOrModel) ||
    [fileOrModel, `${fileOrModel}.json`].some(existsSync) ||
    (folder !== '.' && existsSync(folder));
  return (mayBeFile ? configOfFile : configOfModel)(fileOrModel, env);
}
