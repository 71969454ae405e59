/** The project's test command, made to write JUnit XML. */

import type { AppFolder } from './app-folder.ts';
import { readPackage } from './node-package.ts';

export interface TestCommand {
  suite?: { name: string; run: string; report: string; env?: Record<string, string> };
  /** Installs what the tests need, where no app's set-up does. */
  setup?: string;
  note?: string;
}

const report = '.proofgate/tests.xml';
const suiteOf = (run: string, env?: Record<string, string>, own = report) => ({
  name: 'tests',
  run,
  report: own,
  ...(env && { env }),
});
const lacksReporter = (runner: string, reporter: string) =>
  `${runner} writes no JUnit XML by itself. Install ${reporter}, and add the command under "suites".`;

export function testCommandIn(folder: AppFolder): TestCommand {
  return (
    nodeTests(folder) ??
    pythonTests(folder) ??
    jvmTests(folder) ??
    (folder.has('go.mod') ? { note: lacksReporter('go test', 'gotestsum') } : {})
  );
}

function nodeTests(folder: AppFolder): TestCommand | undefined {
  const { scripts, dependencies, run, exec, setup } = readPackage(folder);
  const script = scripts.test ?? '';
  // npm alone takes flags for its own unless they follow "--".
  const withFlags = (flags: string) => `${run} test ${run === 'npm run' ? '-- ' : ''}${flags}`;
  const last = script.split('&&').at(-1)?.trim() ?? '';
  if (/\bvitest\b/.test(last))
    return {
      setup,
      suite: suiteOf(withFlags(`--watch=false --reporter=default --reporter=junit --outputFile.junit=${report}`)),
    };
  if (/\bplaywright test\b/.test(last))
    return { setup, suite: suiteOf(withFlags('--reporter=list,junit'), { PLAYWRIGHT_JUNIT_OUTPUT_FILE: report }) };
  if (/\bmocha\b/.test(last))
    return { setup, suite: suiteOf(withFlags(`--reporter xunit --reporter-option output=${report}`)) };
  if (/\bjest\b/.test(last)) {
    if (!dependencies.includes('jest-junit')) return { note: lacksReporter('Jest', 'jest-junit') };
    return {
      setup,
      suite: suiteOf(withFlags('--reporters=default --reporters=jest-junit'), { JEST_JUNIT_OUTPUT_FILE: report }),
    };
  }
  if (/^(node|tsx) (.* )?--test( |$)/.test(last)) {
    // Node takes its flags only before the files, so they cannot be passed on to the script.
    const own = last
      .replace(/ --test-reporter(-destination)?[= ]\S+/g, '')
      .replace(/ --test(?= |$)/, ` --test --test-reporter=junit --test-reporter-destination=${report}`);
    return { setup, suite: suiteOf(own.startsWith('node') ? own : `${exec} ${own}`) };
  }
  const isReal = script !== '' && !/no test specified/.test(script);
  return isReal
    ? { note: 'To have the gate remember the project\'s tests, add a command that writes JUnit XML under "suites".' }
    : undefined;
}

function pythonTests(folder: AppFolder): TestCommand | undefined {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'].map((name) =>
    folder.read(name),
  );
  const usesPytest =
    ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some((name) => folder.has(name)) ||
    settings.some((text) => /\bpytest\b/.test(text));
  if (!usesPytest) return undefined;
  const runner = folder.has('uv.lock') ? 'uv run' : folder.has('poetry.lock') ? 'poetry run' : 'python3 -m';
  return { suite: suiteOf(`${runner} pytest --junitxml=${report}`) };
}

function jvmTests(folder: AppFolder): TestCommand | undefined {
  if (folder.has('pom.xml'))
    return {
      suite: suiteOf(
        `${folder.has('mvnw') ? './mvnw' : 'mvn'} -B test`,
        undefined,
        '**/target/surefire-reports/TEST-*.xml',
      ),
    };
  // Gradle would otherwise skip tests that it takes to be up to date, and leave their old reports.
  if (folder.has('gradlew'))
    return {
      suite: suiteOf('./gradlew cleanTest test --no-build-cache', undefined, '**/build/test-results/**/TEST-*.xml'),
    };
  return undefined;
}
