// Loaded with --import, to run the command line on a later day.
const offset = Number(process.env.DAYS_LATER) * 86_400_000;
const realNow = Date.now;
globalThis.Date = class extends Date {
  constructor(...given) {
    super(...(given.length ? given : [Date.now()]));
  }

  static now() {
    return realNow() + offset;
  }
};
