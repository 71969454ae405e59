const texts = {
  'How to read a tide table':
    'Find the lowest number of the day and arrive an hour before it. Walk out with the water, and turn back when it does.',
  'The limpet goes home':
    'A limpet grazes while the sea covers it, then returns to the one patch of rock that its shell has grown to fit.',
  'A winter of sea glass':
    'Storms turn the shingle over. Green and brown come up by the handful, and once in a season there is a piece of blue.',
  'Who keeps the harbour light':
    'Nobody has lived in the tower for years, but somebody still climbs it on Mondays with a bucket and a cloth.',
  'Five seaweeds to know':
    'Start at the top of the shore with channelled wrack, then walk down through spiral, bladder and serrated to the kelp.',
  'The sandbar that moved':
    'The chart puts it east of the channel. The ferry crew, who meet it twice a day, have pencilled in another opinion.',
  'Oystercatchers at dusk':
    'You hear them before you see them: a thin, urgent piping along the edge of the mud as the light goes.',
  'Mending a net by hand':
    'Cut the hole bigger first. A tidy gap can be filled one mesh at a time, and a ragged one never can.',
  'What lives in a rock pool':
    'Sit still for five minutes and keep your shadow off the water. Half of the pebbles will get up and walk.',
  'The last ferry of autumn':
    'It carries two bicycles, a crate of apples and the post. After that, the island keeps its own time until spring.',
  'Salt, the slow way':
    'A shallow pan, a dry week and some patience. A litre of the bay leaves about two spoonfuls behind.',
  'A field guide to fog':
    'Warm air crosses cold water and the far shore goes missing. By noon it is usually back where you left it.',
};

export const stories = Object.entries(texts).map(([title, text], index, all) => ({
  issue: all.length - index,
  title,
  path: `/stories/${title.toLowerCase().replace(/\W+/g, '-')}`,
  text,
}));
