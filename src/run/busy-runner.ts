/** Whether this machine had too little time for the app to answer in. */

/** A share of one core. Several runs side by side on a small machine get more. */
const leastShare = 0.15;
const trialMs = 300;

/** Asks for a whole core for a moment, and sees how much of one it gets. */
function shareOfCore(): number {
  const [started, before] = [performance.now(), process.threadCpuUsage()];
  const usedMs = () => {
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 1000;
  };
  while (performance.now() - started < trialMs && usedMs() < trialMs * leastShare);
  return usedMs() / (performance.now() - started);
}

export function isRunnerBusy(): boolean {
  return shareOfCore() < leastShare;
}
