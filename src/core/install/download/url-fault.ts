import { msg, type Text } from '../../messages/message.ts';

/** Why an address may not be fetched, as the end of a sentence. Plain http is safe only on this machine or with a checksum. */
export function urlFault(address: string, hasChecksum: boolean): Text | undefined {
  if (!URL.canParse(address)) return msg('install.urlInvalid');
  const { protocol, hostname, username, password } = new URL(address);
  if (username || password) return msg('install.urlCredentials');
  if (protocol === 'https:') return undefined;
  if (protocol !== 'http:') return msg('install.urlNotHttps');
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return isLoopback || hasChecksum ? undefined : msg('install.urlUnchecked');
}
