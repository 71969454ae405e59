import path from 'node:path';
import { buildSync } from 'esbuild';
import { describeScenarios, offlineBrowser } from '../../support/project.js';

const { outputFiles } = buildSync({
  entryPoints: [path.join(import.meta.dirname, 'page.jsx')],
  bundle: true,
  minify: true,
  write: false,
  jsx: 'automatic',
  define: { 'process.env.NODE_ENV': '"production"' },
});
const files = {
  'public/index.html':
    '<!doctype html><html lang="en"><title>Widgets</title><div id="root"></div><script src="/page.js"></script>',
  'public/page.js': outputFiles[0].text,
  'qa/fixtures/note.txt': 'a note',
};
const said = (text) => `Expect text of testid "said" is "${text}"`;

describeScenarios(
  'Real widgets',
  {
    files,
    settings: { 'step-timeout': '2s', 'quiet-period': '150ms', browser: { ...offlineBrowser, 'test-id': 'data-cy' } },
  },
  {
    'Radix: select, slider and dialog': [
      'Open /?Radix',
      ...['Select "Pear" in "Fruit"', said('Pear'), 'Expect value of field "Fruit" is "Pear"'],
      ...['Fill "Volume" with 23', said('23'), 'Expect value of slider is 23'],
      ...['Click "Edit"', 'Expect dialog is visible', 'Click outside dialog', 'Expect dialog is hidden'],
    ],
    'Radix: a toast over a button is waited out': ['Open /?Radix', 'Click "Save"', 'Click "Next"', said('next')],
    'Radix: an option that is not there': {
      steps: ['Open /?Radix', 'Select "Fig" in "Fruit" within 500ms'],
      says: /no option "Fig", only "Apple", "Pear"/,
    },
    'Radix: a value past the end of a slider': {
      steps: ['Open /?Radix', 'Fill "Volume" with 120'],
      says: /goes to 100/,
    },
    'MUI: select, autocomplete, field, slider, tabs, accordion, file and dialog': [
      'Open /?Material',
      ...['Select "Plum" in "Fruit"', said('Plum'), 'Select "Lisbon" in "City"', said('Lisbon')],
      ...['Type "Ada" into testid "nick"', said('Ada'), 'Fill "Volume" with 70', said('70')],
      ...['Click tab "Theirs"', 'Expect tab "Theirs" is selected'],
      ...['Expect button "Shipping" is collapsed', 'Click "Shipping"', 'Expect button "Shipping" is expanded'],
      ...['Upload "note.txt" to "Choose a file"', said('note.txt')],
      ...['Click "Edit"', 'Expect dialog is visible', 'Click outside dialog', 'Expect dialog is hidden'],
    ],
    'dnd-kit: a row goes by its handle': [
      'Open /?Sortable',
      'Drag text "Apple" to text "Plum"',
      'Expect text "Plum" in list is above text "Apple" in list',
    ],
    'a code input, a rich-text editor and a date picker': [
      ...['Use time "2031-05-01T09:00:00Z"', 'Open /?Inputs'],
      ...['Type "482913" into "Code"', said('482913')],
      ...[
        'Type " Ada${newline}Bye" into "Letter"',
        said('<p>Dear Ada</p><p>Bye</p>'),
        'Clear "Letter"',
        said('<p></p>'),
      ],
      ...['Click button "May 14th, 2031"', 'Expect button "May 14th, 2031" is selected'],
    ],
    'a virtual list': [
      ...['Open /?Virtual', 'Expect text "Row 150" is hidden', 'Scroll to text "Row 150" within 10s'],
      ...[
        'Expect text "Row 150" is visible',
        'Scroll to the bottom of region "Rows"',
        'Expect text "Row 300" is visible',
      ],
    ],
  },
);
