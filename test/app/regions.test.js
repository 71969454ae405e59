import assert from 'node:assert/strict';
import fs from 'node:fs';
import { before, describe, it } from 'node:test';
import { withProject } from '../render/harness.js';
import { config, describeScenarios, project, spec, until } from '../support/project.js';
import { startHttpProxy, startSocksProxy } from '../support/proxies.js';

const password = 'p@ss/w0rd#of-the-exit';
const login = `traveller:${password}`;
const written = 'traveller:${secrets.EXIT}';
const env = { EXIT: password };
const [web, socks, doomed, elsewhere, gone] = await Promise.all([
  startHttpProxy('web', login),
  startSocksProxy('socks', login),
  startHttpProxy('doomed'),
  startHttpProxy('elsewhere', undefined, { reaches: false }),
  startHttpProxy('gone'),
]);
gone.stop();

const regions = {
  de: {
    proxy: web.url(written),
    locale: 'de-DE',
    timezone: 'Europe/Berlin',
    location: { latitude: 52.5, longitude: 13.4 },
  },
  jp: { proxy: socks.url(written), locale: 'ja-JP' },
};
const files = {
  'public/where.html': `<h1></h1><p></p><a href="/echo?link">Link</a><script>
    const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
    document.querySelector('h1').append([navigator.language, locale, timeZone].join(' '));
    navigator.geolocation.getCurrentPosition(({ coords }) => document.querySelector('p').append(coords.latitude));
  </script>`,
  'public/store.html': `<h1></h1><script>
    document.querySelector('h1').append(localStorage.visits = Number(localStorage.visits ?? 0) + 1);
  </script>`,
};
const via = (name) => `Expect json \`$.headers.via\` ${name ? `is "${name}"` : 'does not exist'}`;
const language = (tag) => `Expect json \`$.headers["accept-language"]\` matches "^${tag}"`;
const from = (name, tag) => ['Send GET /echo', via(name), language(tag), 'Open /echo', via(name), language(tag)];
const blocked = (region, says, steps = ['Send GET /echo?direct']) => ({
  steps: [`Use region "${region}"`, ...steps],
  verdict: 'blocked',
  says: new RegExp(`The region "${region}" cannot be used: .*${says}`),
});
const place = [
  'Open /where.html',
  'Expect text "de-DE de-DE Europe/Berlin" is visible',
  'Expect text "52.5" is visible',
];

describeScenarios(
  'regions',
  {
    files,
    env,
    settings: {
      secrets: ['EXIT'],
      'quiet-period': '50ms',
      origins: [gone.url()],
      regions: {
        ...regions,
        gone: { proxy: gone.url() },
        doomed: { proxy: doomed.url() },
        elsewhere: { proxy: elsewhere.url() },
        'wrong-web': { proxy: web.url('traveller:wrong') },
        'wrong-socks': { proxy: socks.url('traveller:wrong') },
        vpn: { up: 'true' },
        'no-vpn': { up: 'exit 7', down: 'exit 1' },
      },
    },
  },
  {
    'an HTTP proxy carries both kinds of step, on any device': [
      'Use region "de"',
      ...from('web', 'de-DE'),
      ...place,
      'Use phone',
      ...from('web', 'de-DE'),
      ...place,
      'Use desktop',
      ...from('web', 'de-DE'),
    ],
    'a SOCKS proxy with credentials does too, and downloads, links and loads': [
      'Use region "jp"',
      ...from('socks', 'ja-JP'),
      'Download /echo',
      'Expect download text contains "socks"',
      'Open /where.html',
      'Expect no broken links',
      'Load GET /echo?load with 2 users for 100ms',
      'Expect error rate is 0%',
    ],
    'the first step places every actor': ['Use region "de"', 'Act as "bob"', 'Send GET /echo', via('web')],
    'a later step moves one actor': [
      'Act as "ann"',
      'Use region "de"',
      'Act as "bob"',
      'Send GET /echo',
      via(),
      'Act as "ann"',
      'Send GET /echo',
      via('web'),
    ],
    'a move keeps cookies, storage and what the browser has seen': [
      'Open /login?as=ann',
      'Open /store.html',
      'Use region "jp"',
      'Send GET /me',
      'Expect body contains "ann"',
      'Open /echo',
      via('socks'),
      'Expect body contains "sid="',
      'Expect secure cookies',
      'Open /store.html',
      'Expect text of heading is "2"',
    ],
    'a move leaves no page open': {
      steps: ['Open /me', 'Use region "de"', 'Reload'],
      verdict: 'blocked',
      says: /No page is open after a change of region/,
    },
    'a proxy that is down blocks': blocked('gone', 'cannot be reached', [
      'Open /',
      'Cleanup:',
      'Send GET /echo?direct',
    ]),
    'refused HTTP credentials block': blocked('wrong-web', 'refused the credentials'),
    'refused SOCKS credentials block': blocked('wrong-socks', 'refused the credentials'),
    'a proxy with no way to the app blocks': blocked('elsewhere', 'status 502.*answers from this machine'),
    'a proxy that dies under a page blocks': blocked('doomed', 'cannot be reached', ['Open /echo?kill-the-proxy']),
    'an "up" that fails blocks': blocked('no-vpn', '"up" exited with code 7'),
    'nobody is elsewhere while a VPN is up': {
      steps: ['Act as "ann"', 'Use region "vpn"', 'Act as "bob"', 'Send GET /echo?direct'],
      verdict: 'blocked',
      says: /VPN of the region "vpn" carries all/,
    },
    'none of those went direct': ['Send GET /hits?of=/echo?direct', 'Expect body is "0"'],
    'a refusal behind a working proxy is held against the app': {
      steps: ['Use region "jp"', `Load GET ${gone.url()}/ with 1 users for 10ms`, 'Expect error rate is 0%'],
    },
  },
);

describe('the proxies', () => {
  it('carried the link check and the load', () => {
    assert.match(socks.carried, /GET \/echo\?link .*GET \/echo\?load /s);
  });
});

describe('a rendered test', () => {
  const scenarios = {
    de: [
      'Use region "de"',
      'Send GET /echo',
      via('web'),
      language('de-DE'),
      ...place,
      'Act as "bob"',
      'Use slow network',
      'Use phone',
      'Open /echo',
      via('web'),
      language('de-DE'),
    ],
    open: ['Use region "open"', 'Act as "bob"', 'Send GET /echo', via('open'), language('fr')],
    gone: ['Use region "gone"', 'Send GET /echo'],
    jp: ['Use region "jp"', 'Send GET /echo'],
    vpn: ['Use region "vpn"', 'Send GET /echo'],
    plain: ['Use region "plain"', 'Send GET /echo'],
  };
  const rendered = {};
  let runs;
  before(async () => {
    Object.assign(process.env, env);
    const more = {
      open: { proxy: (await startSocksProxy('open')).url(), locale: 'fr' },
      gone: { proxy: gone.url() },
      vpn: { up: 'true' },
      plain: { proxy: web.url('traveller:spelt-out-1') },
    };
    const settings = { secrets: ['EXIT'], 'quiet-period': '50ms', regions: { ...regions, ...more } };
    const folder = project({ ...files, 'proofgate.yml': config(settings), 'spec.md': spec(scenarios) });
    await withProject(folder, async ({ scenarios: read, render, runAll }) => {
      for (const scenario of read) rendered[scenario.title] = render(scenario);
      runs = await runAll([rendered.de, rendered.open, rendered.gone, rendered.jp]);
    });
  });

  it('goes through an HTTP proxy, whose password it reads from the environment', () => {
    assert.equal(runs[0].outcome, 'passed', runs[0].output);
    for (const { text } of rendered.de.files) assert.doesNotMatch(text, /w0rd/);
  });

  it('goes through a SOCKS proxy, with credentials or without', () => {
    for (const { outcome, output } of [runs[1], runs[3]]) assert.equal(outcome, 'passed', output);
  });

  it('is not red when the proxy is down', () => assert.match(runs[2].reason, /could not be checked: .*region "gone"/));

  it('is refused where it could not be honest', () => {
    assert.match(rendered.vpn.unrenderable, /its VPN/);
    assert.match(rendered.plain.unrenderable, /would show its proxy's password/);
  });
});

describe('a VPN', () => {
  const vpn = { up: 'echo up >> log', down: 'echo down >> log' };
  const folder = (region, scenarios) =>
    project({
      'proofgate.yml': config({ app: { start: undefined }, workers: 2, secrets: ['EXIT'], regions: { vpn: region } }),
      'spec.md': spec(scenarios),
    });
  const note = (word) => [`Run \`echo ${word} >> log\``, 'Expect exit code is 0'];

  it('is up for its scenario alone, and comes down after a failure', async () => {
    const { verify, read } = folder(vpn, {
      inside: ['Use region "vpn"', ...note('inside'), 'Expect exit code is 1'],
      outside: note('outside'),
    });
    assert.equal((await verify([], env)).json.scenarios[0].verdict, 'fail');
    assert.equal(read('log').replaceAll('\n', ' '), 'outside up inside down up inside down ');
  });

  it('comes down when the run is cancelled', async () => {
    const { start, read, at } = folder(
      { ...vpn, up: `${vpn.up}; sleep 600` },
      { a: ['Use region "vpn"', ...note('a')] },
    );
    const { child, ended } = start(['verify', 'spec.md'], env);
    await until(() => fs.existsSync(at('log')), 'the VPN');
    child.kill('SIGINT');
    await ended;
    assert.equal(read('log'), 'up\ndown\n');
  });

  it('blocks when it will not come down, and shows no credential', async () => {
    const region = { proxy: web.url('traveller:spelt-out-1'), down: 'echo ${secrets.EXIT} spelt-out-1; exit 4' };
    const { verify, filesIn, read } = folder(region, { a: ['Use region "vpn"', ...note('a')] });
    const { json, stdout, stderr } = await verify([], env);
    assert.match(json.scenarios[0].blockedBy.reason, /"vpn" may still have its VPN up: "down" exited with code 4/);
    for (const text of [stdout, stderr, ...filesIn('out').map((name) => read(`out/${name}`))])
      assert.doesNotMatch(text, /w0rd|spelt-out/);
  });
});

describe('bad input', () => {
  const lint = async (settings) => {
    const written = { 'proofgate.yml': config({ regions: settings }), 'spec.md': spec({ a: ['Use region "dee"'] }) };
    const { code, stdout, stderr } = await project(written).run(['lint', 'spec.md']);
    assert.notEqual(code, 0);
    return stdout + stderr;
  };

  it('names an unknown region', async () => {
    assert.match(await lint({ de: {} }), /spec.md:\d+:\d+.*There is no region "dee". Did you mean "de"\?/);
  });

  it('names each bad setting, and no password', async () => {
    const de = { proxy: 'ftp://me:hunter2@host', locale: 'de_DE', timezone: 'Berlin', timzone: 'UTC' };
    const said = await lint({ de: { ...de, location: { latitude: 91, longitude: 0 } } });
    assert.match(said, /"regions.de.proxy" must look like http:/);
    assert.match(said, /"regions.de.locale" must be a language tag/);
    assert.match(said, /"regions.de.timezone" must be a time zone/);
    assert.match(said, /"regions.de.location.latitude" must be at most 90/);
    assert.match(said, /Unknown key "regions.de.timzone". Did you mean "timezone"\?/);
    assert.doesNotMatch(said, /hunter2/);
  });
});
