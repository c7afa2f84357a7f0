// How a command is pointed at an instance.
import { InvalidArgumentError, Option } from 'commander';
import { isWebAddress } from '@/lib/settings/web-address';

export const LOCAL_SERVER = 'http://127.0.0.1:3000';

export function serverOption(description: string): Option {
  return new Option('--server <url>', description).env('FAULTLINE_SERVER').argParser(parseServer);
}

export const routeUrl = (server: URL, path: string): URL =>
  new URL(`${server.pathname.replace(/\/$/, '')}/api/${path}`, server);

function parseServer(text: string): URL {
  if (!isWebAddress(text)) {
    throw new InvalidArgumentError(`Expected an address such as ${LOCAL_SERVER}.`);
  }
  return new URL(text);
}
