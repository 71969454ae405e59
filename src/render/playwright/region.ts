import { hasVpn } from '../../config/regions.ts';
import type { Text } from '../../steps/step.ts';
import { fillText } from '../../steps/template.ts';
import { block, literal, string, Unrenderable } from './code.ts';
import { fixedText } from './requests.ts';
import type { Script } from './script.ts';
import { unfilled } from './values.ts';

/** A context's proxy and locale are fixed when it is made, so the region goes into `test.use`, above the test. */
export function useRegion(script: Script, value: Text): string[] {
  const { config, assumed } = script.project;
  if (script.stepsBegun > 1) throw new Unrenderable('a test can take a region only as its first step');
  const name = fixedText(value, "the region's name");
  if (assumed) return [];
  const region = Object.hasOwn(config.regions, name) ? config.regions[name] : undefined;
  if (!region) throw new Unrenderable('the config has no such region');
  if (hasVpn(region)) throw new Unrenderable('its VPN would carry the traffic of other tests too');
  const { proxy, locale, timezone, location } = region;
  const options = [
    ...(proxy ? [`proxy: ${script.call('proxyAt', string(proxyTemplate(script, proxy)))},`] : []),
    // A request context has no locale.
    ...(locale ? [`locale: ${string(locale)},`, `extraHTTPHeaders: ${literal({ 'Accept-Language': locale })},`] : []),
    ...(timezone ? [`timezoneId: ${string(timezone)},`] : []),
    ...(location ? [`geolocation: ${literal(location)},`, "permissions: ['geolocation'],"] : []),
  ];
  script.preamble.push(...block('test.use({', options, '});'), '');
  if (!proxy) return ['// The options above the test put every actor there.'];
  script.parameters.add('proxy');
  return [`await ${script.call('checkExit', string(name), 'proxy')};`];
}

/** Variables are written out, and secrets stay as placeholders for the fixture to read from the environment. */
function proxyTemplate({ project: { config, variables } }: Script, proxy: string): string {
  const template = fillText(proxy, (name) => {
    const given = [variables, config.vars].find((source) => Object.hasOwn(source, name));
    return given ? { json: String(given[name]), typed: false } : unfilled(name);
  });
  const login = /:\/\/(.*)@/.exec(template)?.[1];
  if (login !== undefined && /^socks/i.test(template))
    throw new Unrenderable('Playwright cannot give credentials to a SOCKS proxy');
  if (login !== undefined && !/^([^:]*:)?(\$\{secrets\.\w+\}:?)+$/.test(login))
    throw new Unrenderable("the test would show its proxy's password. Write that as ${secrets.NAME}");
  return template;
}
