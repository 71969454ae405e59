const kinds = [
  (number) => [
    'Send GET /api/stories',
    'Expect status is 200',
    'Expect count of json `$.stories[*]` is 12',
    `Expect json \`$.stories[${number % 12}].issue\` is ${12 - (number % 12)}`,
  ],
  (number) => [
    `Send POST /api/subscribers with json \`{"email": "reader-${number}"}\``,
    'Expect status is 422',
    'Expect json `$.error` contains "Enter a full address"',
  ],
  () => [
    'Send GET /api/admin/subscribers',
    'Expect status is 401',
    'Send GET /api/admin/subscribers with header "Authorization: Bearer ${editor}"',
    'Expect json `$.subscribers` exists',
  ],
  (number) => [
    `Send POST /reply with form "name=Reader&text=Reply${number}"`,
    'Expect status is 303',
    'Save header "Location" as reply',
    'Send GET ${reply}',
    `Expect body contains "You wrote: Reply${number}"`,
  ],
];

/** A spec for the example's API, with this many scenarios. peer/api.spec.js makes the same calls. */
export function apiSpec(scenarios) {
  const sections = Array.from({ length: scenarios }, (_, number) => {
    const steps = kinds[number % kinds.length](number).map((step) => `- ${step}\n`);
    return `### VS-${number + 1}: Call ${number}\n\n${steps.join('')}`;
  });
  return `## Verification Scenarios\n\n${sections.join('\n')}`;
}
